// Imitations of the Java classes that scripts use most, and Nashorn's ways of naming them.
"use strict";
({ library, listPrototype, mapPrototype, now, print, randomUUID }) => {
  const { Array, Date, Error, Number, Object, String } = globalThis;
  const listOf = (items) => Object.setPrototypeOf(Array.from(items), listPrototype);
  const named = (name, members, make = () => { throw new TypeError(`${name} has no constructor`); }) => {
    const javaClass = function (...parts) { return make(...parts); };
    return Object.defineProperties(javaClass, Object.getOwnPropertyDescriptors({ ...members, name }));
  };
  const instancesAre = (test) => ({ [Symbol.hasInstance]: test });

  const exception = (javaClass, message, more) => Object.assign(new Error(message ?? ""), { javaClass }, more);
  const isVendors = (name) => /^org\.(activiti|flowable|camunda|operaton|cibseven)\./.test(name);
  const isBpmnError = (name) => name.endsWith(".BpmnError");
  const isException = (name) => (isVendors(name) || /^javax?\./.test(name)) && /(Exception|\.Throwable)$/.test(name);
  const catchesAll = /^java\.lang\.(Throwable|Exception|RuntimeException)$/;
  const exceptionClass = (name) => {
    const covers = (thrown) => thrown?.javaClass === name || (thrown?.javaClass !== undefined && catchesAll.test(name));
    return named(name, instancesAre(covers), (message) => exception(name, message));
  };
  const bpmnErrorClass = (name) =>
    named(name, instancesAre((thrown) => thrown?.errorCode !== undefined), (code, message) => {
      if (!code && code !== 0) throw exception("java.lang.IllegalArgumentException", "a BpmnError needs a code");
      return exception(name, message, { errorCode: String(code) });
    });

  const parser = (pattern, convert) => (text) => {
    if (pattern.test(text)) return convert(text);
    throw exception("java.lang.NumberFormatException", `For input string: "${text}"`);
  };
  const exactly = (digits) => (Number.isSafeInteger(Number(digits)) ? Number(digits) : BigInt(digits));
  const parseInteger = parser(/^[+-]?\d+$/, exactly);
  const parseDouble = parser(/^\s*[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?\s*$/i, Number);
  const parseBoolean = (text) => String(text).toLowerCase() === "true";
  const boxed = (type, valueOf, members) => [
    { ...instancesAre((value) => typeof value === type), valueOf, ...members },
    (value) => Object(valueOf(value)),
  ];
  const list = [instancesAre(Array.isArray), (items) => listOf(typeof items === "object" ? items : [])];
  const map = [
    instancesAre((value) => mapPrototype.isPrototypeOf(value)),
    (entries) => Object.setPrototypeOf({ ...entries }, mapPrototype),
  ];
  const integerBounds = { MIN_VALUE: -(2 ** 31), MAX_VALUE: 2 ** 31 - 1 };
  const asList = (...items) => listOf(items.length === 1 && Array.isArray(items[0]) ? items[0] : items);
  const stream = { print, println: print };

  // Each class's static members, then its constructor.
  const classes = {
    "java.lang.Boolean": boxed("boolean", parseBoolean, { parseBoolean, TRUE: true, FALSE: false }),
    "java.lang.Double": boxed("number", parseDouble, { parseDouble }),
    "java.lang.Integer": boxed("number", parseInteger, { parseInt: parseInteger, ...integerBounds }),
    "java.lang.Long": boxed("number", parseInteger, { parseLong: parseInteger }),
    "java.lang.Math": [Object.fromEntries(Object.getOwnPropertyNames(Math).map((name) => [name, Math[name]]))],
    "java.lang.String": boxed("string", String, { join: (separator, items) => items.join(separator) }),
    "java.lang.System": [{ out: stream, err: stream, currentTimeMillis: now }],
    "java.util.ArrayList": list,
    "java.util.Arrays": [{ asList }],
    "java.util.Date": [instancesAre((value) => value instanceof Date), (time = now()) => new Date(time)],
    "java.util.HashMap": map,
    "java.util.LinkedHashMap": map,
    "java.util.LinkedList": list,
    "java.util.List": [{ ...list[0], of: (...items) => listOf(items) }],
    "java.util.Map": [map[0]],
    "java.util.UUID": [{ randomUUID }],
  };

  const find = (name) => {
    if (Object.hasOwn(classes, name)) return named(name, ...classes[name]);
    if (isBpmnError(name)) return bpmnErrorClass(name);
    if (isException(name)) return exceptionClass(name);
  };
  const type = (name) => {
    const found = find(name);
    if (found) return found;
    throw new TypeError(`the Java class ${name} is not available to scripts: bind this script to a handler`);
  };
  const PATH = Symbol();
  const javaPackage = (path) =>
    new Proxy(() => {}, {
      get(_, name) {
        if (typeof name === "symbol") return name === PATH ? path : undefined;
        return /^[A-Z]/.test(name) ? type(path + name) : javaPackage(`${path}${name}.`);
      },
    });

  // Imported names are looked up where the library's own end.
  const importPackage = (...packages) => {
    for (const imported of packages) {
      const earlier = Object.getPrototypeOf(library);
      const get = (_, name) => (/^[A-Z]/.test(name) ? find(imported[PATH] + name) : undefined) ?? earlier?.[name];
      Object.setPrototypeOf(library, new Proxy({}, { get }));
    }
  };
  const importClass = (...imported) => {
    for (const value of imported) {
      Object.defineProperty(globalThis, value.name.split(".").pop(), { value, writable: true, configurable: true });
    }
  };
  const load = (script) => {
    if (script !== "nashorn:mozilla_compat.js") throw new TypeError(`scripts cannot load ${script}`);
  };

  const Java = { type, from: (items) => Array.from(items), to: listOf, asJSONCompatible: (value) => value };
  const roots = Object.fromEntries(["java", "javax", "org", "com"].map((root) => [root, javaPackage(`${root}.`)]));
  return [[library, { ...roots, Java, Packages: javaPackage(""), importClass, importPackage, load }]];
};
