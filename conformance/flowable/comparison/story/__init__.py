"""What a client does with an empty server. Each chapter builds on those before it."""

from ..pair import Pair
from . import history, identity, instances, jobs, repository, tasks, variables, waits


def tell(api: Pair) -> None:
    identity.enrol(api)
    repository.deploy(api)
    leave = instances.start(api)
    variables.edit(api, leave)
    tasks.work(api, leave)
    waits.resume(api)
    jobs.manage(api)
    instances.steer(api)
    history.read(api, leave)
    instances.migrate(api)
    tasks.stand_alone(api)
    repository.retire(api)
    identity.dismiss(api)
