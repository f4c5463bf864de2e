// Takes the first steps of scenarios on a real engine: one line of JSON in, one line out.
// The first line names the engine and its database. Whoever asks empties the tables between scenarios.
import groovy.json.JsonOutput
import groovy.json.JsonSlurperClassic
import java.time.Instant

def (requests, replies) = [System.in.newReader('UTF-8'), System.out]
System.out = System.err // Some models' scripts print.
def read = { requests.readLine()?.with { new JsonSlurperClassic().parseText(it) } }
def reply = { replies.println(JsonOutput.toJson(it)) }

Map setup = read()
Vendor vendor = [flowable: Flowable, activiti5: Activiti5, camunda7: Camunda7][setup.engine].newInstance()
def stubs = new Stubs(vendor: vendor)
vendor.open(setup.database, stubs)
reply([:])

for (Map scenario = read(); scenario; scenario = read()) {
    try {
        stubs.behaviours = scenario.behaviours
        def steps = new Steps(vendor: vendor)
        steps.now = Instant.parse(scenario.clock)
        def deployment = vendor.engine.repositoryService.createDeployment()
        scenario.files.each { name, xml -> deployment.addInputStream(name, new ByteArrayInputStream(xml.getBytes('UTF-8'))) }
        deployment.deploy()
        scenario.steps.each { steps.take(it) }
        reply(clock: steps.now.toString(), variables: steps.variables(scenario.variables))
    } catch (Exception | AssertionError failure) {
        reply(error: failure.toString())
    }
}
System.exit(0)
