package agendum.bridge;

import java.util.AbstractMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.script.Compilable;
import javax.script.CompiledScript;
import javax.script.ScriptEngine;
import javax.script.ScriptEngineFactory;
import javax.script.ScriptEngineManager;
import javax.script.ScriptException;
import javax.script.SimpleBindings;

/** Scripts, in each language that has a {@code javax.script} engine on the class path. */
final class Scripts {
  private final Map<String, ScriptEngineFactory> factories = new ConcurrentHashMap<>();
  private final Map<String, ScriptEngine> engines = new ConcurrentHashMap<>();
  private final Map<String, CompiledScript> compiled = new ConcurrentHashMap<>();

  Set<String> discover(ClassLoader loader) {
    for (ScriptEngineFactory factory : new ScriptEngineManager(loader).getEngineFactories()) {
      factory.getNames().forEach(name -> factories.put(name.toLowerCase(Locale.ROOT), factory));
    }
    // The vendors' own engine for this needs their command context.
    factories.remove("juel");
    return factories.keySet();
  }

  void run(Callback callback) throws ScriptException {
    String language = (String) callback.call.get("language");
    Names names = new Names(callback);
    Values values = callback.bridge.values();
    try {
      Object result = evaluate(language, (String) callback.call.get("source"), names, callback);
      callback.ending.put("result", values.encodeOrKeep(result));
    } catch (ScriptException failure) {
      Throwable cause = failure;
      while (cause instanceof ScriptException && cause.getCause() != null) {
        cause = cause.getCause();
      }
      throw Reflection.<RuntimeException>unchecked(cause);
    }
    Map<String, Object> assigned = new LinkedHashMap<>();
    names.assigned.forEach((name, value) -> assigned.put(name, values.encodeOrKeep(value)));
    callback.ending.put("assigned", assigned);
  }

  private Object evaluate(String language, String source, Names names, Callback callback)
      throws ScriptException {
    ScriptEngineFactory factory = factories.get(language);
    if (factory == null) {
      throw new ScriptException("this application has no engine for `" + language + "`");
    }
    // An engine finds the application's classes through the thread.
    Thread thread = Thread.currentThread();
    ClassLoader usual = thread.getContextClassLoader();
    thread.setContextClassLoader(callback.bridge.vendor().loader());
    try {
      if (factory.getParameter("THREADING") == null) {
        return factory.getScriptEngine().eval(source, new SimpleBindings(names));
      }
      ScriptEngine engine = engines.computeIfAbsent(language, it -> factory.getScriptEngine());
      if (!(engine instanceof Compilable)) {
        return engine.eval(source, new SimpleBindings(names));
      }
      CompiledScript script = compiled.get(language + ":" + source);
      if (script == null) {
        compiled.put(language + ":" + source, script = ((Compilable) engine).compile(source));
      }
      return script.eval(new SimpleBindings(names));
    } finally {
      thread.setContextClassLoader(usual);
    }
  }

  /** A name is what the script assigned, the execution or the task, a variable or a bean. */
  private static final class Names extends AbstractMap<String, Object> {
    final Map<String, Object> assigned = new LinkedHashMap<>();
    private final Map<String, Object> given;
    private final Callback callback;
    private final ScopeVariables variables;

    Names(Callback callback) {
      this.callback = callback;
      variables = new ScopeVariables(Scope.of(callback.innermost()));
      given = Json.object("execution", callback.execution());
      if (callback.task() != null) {
        given.put("task", callback.task());
      }
    }

    @Override
    public boolean containsKey(Object name) {
      return assigned.containsKey(name)
          || given.containsKey(name)
          || variables.has("Variable", (String) name)
          || callback.bridge.hasBean((String) name);
    }

    @Override
    public Object get(Object name) {
      if (assigned.containsKey(name) || given.containsKey(name)) {
        return assigned.getOrDefault(name, given.get(name));
      } else if (variables.has("Variable", (String) name)) {
        return variables.get("Variable", (String) name);
      }
      return callback.bridge.hasBean((String) name) ? callback.bridge.bean((String) name) : null;
    }

    @Override
    public Object put(String name, Object value) {
      // Engines leave these for themselves.
      boolean isEngines = name.equals("out") || name.equals("context") || name.contains(".");
      return (isEngines ? given : assigned).put(name, value);
    }

    @Override
    public Set<Map.Entry<String, Object>> entrySet() {
      Map<String, Object> all = variables.all("Variables");
      all.putAll(given);
      all.putAll(assigned);
      return all.entrySet();
    }
  }
}
