// Fetches files over a connection that may stall.

const STALL_MS = 12_000; // with nothing arriving for so long, we give up and ask again
const TRIES = 3;

// The file, as a Blob. Unlike `fetch`, this fails if the server answers with an error.
// `onProgress` is told how many bytes have arrived so far.
export async function download(address, { onProgress = () => {}, ...options } = {}) {
  for (let tries = 1; ; tries++) {
    try {
      return await downloadOnce(address, options, onProgress);
    } catch (error) {
      if (error.name !== "AbortError" || tries === TRIES) throw error;
    }
  }
}

export async function downloadJson(address, options) {
  return JSON.parse(await (await download(address, options)).text());
}

async function downloadOnce(address, options, onProgress) {
  const stop = new AbortController();
  let timer;
  function waitAfresh() {
    clearTimeout(timer);
    timer = setTimeout(() => stop.abort(), STALL_MS);
  }
  try {
    waitAfresh();
    const response = await fetch(address, { ...options, signal: stop.signal });
    if (!response.ok) throw new Error(`${response.status} for ${address}`);
    const reader = response.body.getReader();
    const chunks = [];
    let bytes = 0;
    for (;;) {
      waitAfresh();
      const { done, value } = await reader.read();
      if (done) return new Blob(chunks);
      chunks.push(value);
      bytes += value.length;
      onProgress(bytes);
    }
  } finally {
    clearTimeout(timer);
  }
}
