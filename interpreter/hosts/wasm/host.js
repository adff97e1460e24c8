// The engine's two imports, as an Emscripten library. web/engine/engine.ts writes them.

mergeInto(LibraryManager.library, {
  host_ask: function (verb, verbSize, subject, subjectSize, bytes, size) {
    return Module["hostAsk"](verb, verbSize, subject, subjectSize, bytes, size);
  },
  host_take: function (place) {
    Module["hostTake"](place);
  },
});
