import java.time.Duration
import java.time.Instant

/** Takes a scenario's steps on a real engine. Ids count up, so the smallest is the oldest. */
class Steps {
    static final int MAX_JOBS = 1000

    Vendor vendor
    Instant now

    def getEngine() { vendor.engine }

    def getRuntime() { engine.runtimeService }

    void setNow(Instant time) {
        now = time
        vendor.time = time
    }

    void take(Map step) {
        boolean refused = false
        engine.identityService.authenticatedUserId = step.as
        try {
            act(step, javaValue(step.variables ?: step.set ?: [:]))
        } catch (RuntimeException refusal) {
            if (!step.expect?.fails) throw refusal
            refused = true
        } finally {
            engine.identityService.authenticatedUserId = null
        }
        assert refused == (step.expect?.fails as boolean)
        runJobsUntil(now + Duration.parse(step.advance ?: 'PT0S'))
    }

    /** Those of the first instance, written as a scenario has them. */
    Map variables(List names) {
        if (!names) return [:]
        runtime.getVariablesLocal(firstInstance).subMap(names).collectEntries { name, value ->
            [name, value instanceof Date ? ['$date': value.toInstant().toString()] : value]
        }
    }

    String getFirstInstance() { oldest('ACT_HI_PROCINST where SUPER_PROCESS_INSTANCE_ID_ is null').ID_ }

    private void act(Map step, Map variables) {
        if (step.start) start(step, variables)
        else if (step.complete) complete(step, variables)
        else if (step.trigger) trigger(step.trigger, variables)
        else if (step.message) deliver(step.message, variables)
        else if (step.signal) runtime.signalEventReceived(step.signal, variables)
        else if (step.set) runtime.setVariables(firstInstance, variables)
        else assert step.advance
    }

    private void start(Map step, Map variables) {
        if (step.form == null) runtime.startProcessInstanceByKey(step.start, step.businessKey as String, variables)
        else engine.formService.submitStartFormData(oldest('ACT_RE_PROCDEF where KEY_ = ?', step.start).ID_, step.form)
    }

    private void complete(Map step, Map variables) {
        def query = engine.taskService.createTaskQuery().taskDefinitionKey(step.complete)
        def task = query.list().findAll { !step.assignee || it.assignee == step.assignee }.min { it.id as long }
        if (step.form == null) engine.taskService.complete(task.id, variables)
        else engine.formService.submitTaskFormData(task.id, step.form)
    }

    private void trigger(String node, Map variables) {
        if (vendor.work(node, variables)) return
        def token = oldest('''ACT_RU_EXECUTION e where ACT_ID_ = ? and IS_ACTIVE_
            and not exists (select 1 from ACT_RU_EXECUTION c where c.PARENT_ID_ = e.ID_ and c.ACT_ID_ = e.ACT_ID_)''', node)
        vendor.resume(token.ID_, variables)
    }

    private void deliver(String name, Map variables) {
        def waiting = oldest("ACT_RU_EVENT_SUBSCR where EVENT_TYPE_ = 'message' and EVENT_NAME_ = ? and EXECUTION_ID_ is not null", name)
        if (waiting) runtime.messageEventReceived(name, waiting.EXECUTION_ID_, variables)
        else runtime.startProcessInstanceByMessage(name, variables)
    }

    private void runJobsUntil(Instant end) {
        Closure<Instant> due = { vendor.due(it) ?: now }
        for (count in 1..MAX_JOBS) {
            def job = vendor.jobs().min { a, b -> due(a) <=> due(b) ?: (a.id as long) <=> (b.id as long) }
            if (!job || due(job) > end) {
                setNow(end)
                return
            }
            setNow([now, due(job)].max())
            try {
                vendor.execute(job)
            } catch (RuntimeException failure) {
                if (!isPlanned(failure)) throw failure
            }
        }
        throw new IllegalStateException('the jobs do not end')
    }

    private static boolean isPlanned(Throwable failure) { failure instanceof Stubs.Failure || failure.cause && isPlanned(failure.cause) }

    private oldest(String rows, String... values) {
        vendor.sql.firstRow('select * from ' + rows + ' order by length(ID_), ID_', values as List)
    }

    private static javaValue(value) {
        switch (value) {
            case Map: return value.collectEntries(new HashMap()) { name, inner -> [name, javaValue(inner)] }
            case List: return value.collect { javaValue(it) }
            case BigDecimal: return value as double
            default: return value
        }
    }
}
