package agendum.bench;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.flowable.common.engine.impl.history.HistoryLevel;
import org.flowable.engine.ProcessEngine;
import org.flowable.engine.delegate.JavaDelegate;
import org.flowable.engine.impl.cfg.StandaloneProcessEngineConfiguration;
import org.flowable.job.service.impl.asyncexecutor.AsyncExecutor;

/** Flowable, embedded. */
final class Flowable implements Peer {
  private final ProcessEngine engine;
  private final AsyncExecutor jobs;

  public static void main(String[] arguments) throws Exception {
    Driver.run(Flowable::new);
  }

  private Flowable(Setup setup) {
    JavaDelegate noop = _ -> {};
    JavaDelegate fill = execution -> execution.setVariables(setup.fill());
    var config = new StandaloneProcessEngineConfiguration();
    config.setDataSource(setup.database());
    config.setDatabaseSchemaUpdate("true");
    config.setHistoryLevel(HistoryLevel.AUDIT);
    config.setIdGenerator(setup.ids()::get);
    config.setBeans(Map.of("noop", noop, "fill", fill));
    config.setDisableIdmEngine(true);
    config.setDisableEventRegistry(true);
    tuneJobs(config);
    engine = config.buildProcessEngine();
    jobs = config.getAsyncExecutor();
  }

  /** A new job goes straight to the queue. Only when that is full must it be found by polling. */
  private static void tuneJobs(StandaloneProcessEngineConfiguration config) {
    config.setAsyncExecutorCorePoolSize(8);
    config.setAsyncExecutorMaxPoolSize(8);
    config.setAsyncExecutorThreadPoolQueueSize(100_000);
    var polling = config.getAsyncExecutorConfiguration();
    polling.setDefaultAsyncJobAcquireWaitTime(Duration.ofMillis(250));
  }

  @Override
  public void deploy(String fileName, String xml) {
    engine.getRepositoryService().createDeployment().addString(fileName, xml).deploy();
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
