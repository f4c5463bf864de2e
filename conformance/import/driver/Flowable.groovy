class Flowable extends Vendor {
    final String rootPackage = 'org.flowable.engine'

    void configure() { configuration.disableEventRegistry = true }

    List jobs() { super.jobs() + engine.managementService.createTimerJobQuery().list() }

    void execute(job) {
        if (engine.managementService.createTimerJobQuery().jobId(job.id).count()) {
            engine.managementService.moveTimerToExecutableJob(job.id)
        }
        super.execute(job)
    }

    void resume(String execution, Map variables) { engine.runtimeService.trigger(execution, variables) }

    boolean work(String node, Map variables) {
        def service = engine.managementService
        def job = service.createExternalWorkerJobQuery().elementId(node).list().min { it.id as long }
        if (!job) return false
        // The API locks by topic only, and would take other nodes' jobs too.
        sql.execute('update ACT_RU_EXTERNAL_JOB set LOCK_OWNER_ = ? where ID_ = ?', ['worker', job.id])
        service.createExternalWorkerCompletionBuilder(job.id, 'worker').variables(variables).complete()
        true
    }
}
