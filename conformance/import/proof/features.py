"""What is in flight in the scenario that a database holds, to show that the sample has it all."""

from .cases import Case
from .source import Source

IN_ROWS = {
    "joins": """ACT_RU_EXECUTION e join ACT_HI_ACTINST a on a.ACT_ID_ = e.ACT_ID_
        where a.ACT_TYPE_ in ('parallelGateway', 'inclusiveGateway')
        and not exists (select 1 from ACT_RU_EXECUTION c where c.PARENT_ID_ = e.ID_)""",
    "multi-instance": "ACT_RU_VARIABLE where NAME_ = 'nrOfInstances'",
    "calls": "ACT_RU_EXECUTION where SUPER_EXEC_ is not null",
    "compensation": "ACT_RU_EVENT_SUBSCR where EVENT_TYPE_ = 'compensate'",
}
IN_RECORDING = ("timers", "messages", "signals")
FEATURES = (*IN_ROWS, *IN_RECORDING)


def features(source: Source, case: Case) -> set[str]:
    state = case.scenario["steps"][case.cut - 1]["expect"]
    found = {name for name, rows in IN_ROWS.items() if source.sql(f"select 1 from {rows}")}
    return found | {name for name in IN_RECORDING if state.get(name)}
