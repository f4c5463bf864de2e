// Java's methods on lists and maps.
"use strict";
({ listPrototype, mapPrototype, same }) => {
  const { Array, Object } = globalThis;
  const listOf = (items) => Object.setPrototypeOf(items, listPrototype);
  const within = (index, size) => {
    if (index >= 0 && index < size) return index;
    const error = new Error(`Index ${index} out of bounds for length ${size}`);
    throw Object.assign(error, { javaClass: "java.lang.IndexOutOfBoundsException" });
  };
  const lookUp = (map, key, fallback = null) => (Object.hasOwn(map, key) ? map[key] : fallback);
  const store = (map, key, value) => {
    const previous = lookUp(map, key);
    Object.defineProperty(map, key, { value, writable: true, enumerable: true, configurable: true });
    return previous;
  };

  const list = {
    add(first, item) {
      if (arguments.length < 2) this.push(first);
      else this.splice(within(first, this.length + 1), 0, item);
      return true;
    },
    addAll(items) {
      for (const item of Array.from(items)) this.push(item);
      return items.length > 0;
    },
    clear() { this.length = 0; },
    contains(item) { return this.includes(item) || (typeof item === "object" && this.some((own) => same(own, item))); },
    containsAll(items) { return items.every((item) => this.contains(item)); },
    get(index) { return this[within(index, this.length)]; },
    isEmpty() { return this.length === 0; },
    iterator() {
      let next = 0;
      return {
        hasNext: () => next < this.length,
        next: () => this.get(next++),
        remove: () => void this.remove(--next),
      };
    },
    remove(target) {
      if (typeof target === "number") return this.splice(within(target, this.length), 1)[0];
      const index = this.findIndex((item) => same(item, target));
      return index >= 0 && this.splice(index, 1).length > 0;
    },
    set(index, item) { return this.splice(within(index, this.length), 1, item)[0]; },
    size() { return this.length; },
    subList(start, end) { return listOf(this.slice(start, end)); },
    toArray() { return Array.from(this); },
  };

  const map = {
    clear() { for (const key of Object.keys(this)) delete this[key]; },
    containsKey(key) { return Object.hasOwn(this, key); },
    containsValue(value) { return Object.values(this).contains(value); },
    entrySet() {
      const entry = ([key, value]) => ({ key, value, getKey: () => key, getValue: () => value });
      return listOf(Object.entries(this).map(entry));
    },
    forEach(visit) { for (const [key, value] of Object.entries(this)) visit(key, value); },
    get(key) { return lookUp(this, key); },
    getOrDefault(key, fallback) { return lookUp(this, key, fallback); },
    isEmpty() { return Object.keys(this).length === 0; },
    keySet() { return listOf(Object.keys(this)); },
    put(key, value) { return store(this, key, value); },
    putAll(other) { for (const [key, value] of Object.entries(other)) store(this, key, value); },
    putIfAbsent(key, value) { return lookUp(this, key) ?? store(this, key, value); },
    remove(key) {
      const previous = lookUp(this, key);
      delete this[key];
      return previous;
    },
    size() { return Object.keys(this).length; },
    values() { return listOf(Object.values(this)); },
  };

  return [[Array.prototype, list], [mapPrototype, map]];
};
