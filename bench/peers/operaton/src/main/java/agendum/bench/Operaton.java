package agendum.bench;

import java.util.List;
import java.util.Map;
import org.operaton.bpm.engine.ProcessEngine;
import org.operaton.bpm.engine.ProcessEngineConfiguration;
import org.operaton.bpm.engine.delegate.JavaDelegate;
import org.operaton.bpm.engine.impl.cfg.StandaloneProcessEngineConfiguration;
import org.operaton.bpm.engine.impl.jobexecutor.DefaultJobExecutor;
import org.operaton.bpm.engine.impl.jobexecutor.JobExecutor;

/** Operaton, embedded. */
final class Operaton implements Peer {
  private final ProcessEngine engine;
  private final JobExecutor jobs = tunedJobs();

  public static void main(String[] arguments) throws Exception {
    Driver.run(Operaton::new);
  }

  private Operaton(Setup setup) {
    JavaDelegate noop = _ -> {};
    JavaDelegate fill = execution -> execution.setVariables(setup.fill());
    var config = new StandaloneProcessEngineConfiguration();
    config.setDataSource(setup.database());
    config.setDatabaseSchemaUpdate("true");
    config.setHistory(ProcessEngineConfiguration.HISTORY_AUDIT);
    config.setEnforceHistoryTimeToLive(false);
    config.setIdGenerator(setup.ids()::get);
    config.setBeans(Map.of("noop", noop, "fill", fill));
    config.setDbIdentityUsed(false);
    config.setMetricsEnabled(false);
    config.setTaskMetricsEnabled(false);
    config.setJobExecutor(jobs);
    engine = config.buildProcessEngine();
  }

  /** By default jobs are acquired three at a time, and that query becomes the bottleneck. */
  private static JobExecutor tunedJobs() {
    var executor = new DefaultJobExecutor();
    executor.setCorePoolSize(8);
    executor.setMaxPoolSize(8);
    executor.setQueueSize(100_000);
    executor.setMaxJobsPerAcquisition(256);
    executor.setWaitTimeInMillis(50);
    executor.setMaxWait(250);
    return executor;
  }

  @Override
  public void deploy(String fileName, String xml) {
    var ownXml = xml.replace("http://flowable.org/bpmn", "http://operaton.org/schema/1.0/bpmn");
    engine.getRepositoryService().createDeployment().addString(fileName, ownXml).deploy();
  }

  @Override
  public String start(String process, Map<String, Object> variables) {
    return engine.getRuntimeService().startProcessInstanceByKey(process, variables).getId();
  }

  @Override
  public List<OpenTask> openTasks(String instance) {
    var tasks = engine.getTaskService().createTaskQuery().processInstanceId(instance).list();
    return tasks.stream()
        .map(task -> new OpenTask(task.getId(), task.getTaskDefinitionKey()))
        .toList();
  }

  @Override
  public void complete(String task, Map<String, Object> variables) {
    engine.getTaskService().complete(task, variables);
  }

  @Override
  public long running() {
    return engine.getRuntimeService().createProcessInstanceQuery().count();
  }

  @Override
  public History history() {
    var history = engine.getHistoryService();
    return new History(
        history.createHistoricProcessInstanceQuery().finished().count(),
        history
            .createHistoricActivityInstanceQuery()
            .activityType("serviceTask")
            .finished()
            .count(),
        history.createHistoricTaskInstanceQuery().finished().count(),
        history.createHistoricVariableInstanceQuery().count());
  }

  @Override
  public void startJobs() {
    jobs.start();
  }

  @Override
  public void stopJobs() {
    jobs.shutdown();
  }

  @Override
  public void close() {
    engine.close();
  }
}
