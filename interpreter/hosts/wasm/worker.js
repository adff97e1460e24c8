// Runs the engine away from the page. In the page this follows the script that Emscripten writes to start it.

/** @type {Promise<EngineModule>} */
let engine;

/** @param {MessageEvent<{request: string, binary?: ArrayBuffer}>} event The first holds the binary. */
self.onmessage = async ({ data }) => {
  try {
    if (data.binary) engine = startEngine({ wasmBinary: data.binary });
    const { allocateUTF8, UTF8ToString, _answer, _free } = await engine;
    const request = allocateUTF8(data.request);
    self.postMessage({ reply: JSON.parse(UTF8ToString(_answer(request))) });
    _free(request);
  } catch (error) {
    self.postMessage({ crash: String(error) });
  }
};
