import java.time.Instant

class Camunda7 extends Vendor {
    final String rootPackage = 'org.camunda.bpm.engine'

    void configure() {
        configuration.history = 'full'
        configuration.enforceHistoryTimeToLive = false
        configuration.metricsEnabled = false
    }

    void setTime(Instant time) { type('impl.util.ClockUtil').currentTime = Date.from(time) }

    boolean work(String node, Map variables) {
        def service = engine.externalTaskService
        def task = service.createExternalTaskQuery().activityId(node).list().min { it.id as long }
        if (!task) return false
        service.lock(task.id, 'worker', 1000)
        service.complete(task.id, 'worker', variables)
        true
    }
}
