/** The bean that stands in for an application's classes, as a scenario's `handlers` describes them. */
class Stubs {
    Vendor vendor
    List<Map> behaviours

    def of(String role, long number) {
        Map behaviour = behaviours[number as int]
        Closure call = { subject ->
            if (behaviour.error) throw vendor.type('delegate.BpmnError').newInstance(behaviour.error)
            if (behaviour.fail) throw new Failure(behaviour.fail)
        }
        call.asType(vendor.type("delegate.$role"))
    }

    static class Failure extends RuntimeException {
        Failure(String message) { super(message) }
    }
}
