import java.time.Instant

class Activiti5 extends Vendor {
    final String rootPackage = 'org.activiti.engine'

    /** Its queries leave out when a failed asynchronous job is due again. */
    Instant due(job) { sql.firstRow('select DUEDATE_ from ACT_RU_JOB where ID_ = ?', [job.id]).DUEDATE_?.toInstant() }
}
