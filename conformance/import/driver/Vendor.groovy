import groovy.sql.Sql
import java.time.Instant

/** A real engine on a real database. What differs between the vendors is in the subclasses. */
abstract class Vendor {
    def configuration
    def engine
    Sql sql

    abstract String getRootPackage()

    Class type(String name) { Class.forName("${rootPackage}.$name") }

    void open(Map database, Stubs stubs) {
        configuration = type('impl.cfg.StandaloneProcessEngineConfiguration').newInstance(
            databaseType: database.type, jdbcDriver: database.driver, jdbcUrl: database.url,
            jdbcUsername: database.user, jdbcPassword: database.password,
            databaseSchemaUpdate: 'true', createDiagramOnDeploy: false, beans: [stubs: stubs])
        configure()
        engine = configuration.buildProcessEngine()
        sql = Sql.newInstance(database.url, database.user, database.password, database.driver)
    }

    void configure() {}

    void setTime(Instant time) { configuration.clock.currentTime = Date.from(time) }

    /** The jobs that have attempts left. */
    List jobs() { engine.managementService.createJobQuery().list().findAll { it.retries > 0 } }

    /** Null for a job that can run at once. */
    Instant due(job) { job.duedate?.toInstant() }

    void execute(job) { engine.managementService.executeJob(job.id) }

    void resume(String execution, Map variables) { engine.runtimeService.signal(execution, variables) }

    /** Does a worker's job at this node, and says whether there was one. */
    boolean work(String node, Map variables) { false }
}
