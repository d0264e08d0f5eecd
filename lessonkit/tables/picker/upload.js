// Sends a file to Python, which asks for each further piece once it has the one before.

// Jupyter drops the connection at a message of 10 MiB, so a file travels in smaller pieces.
const PIECE_BYTES = 4_000_000;

export class Uploader {
  #model;
  #status;
  #file;
  #uploadId;
  #nextPiece = 0;

  // `status` is told of the progress, and of any failure.
  constructor(model, status) {
    this.#model = model;
    this.#status = status;
  }

  start(file) {
    if (!file) return;
    this.#file = file;
    this.#uploadId = crypto.getRandomValues(new Uint32Array(2)).join("-");
    this.#nextPiece = 0;
    const mostBytes = this.#model.get("view").most_bytes;
    if (file.size > mostBytes) {
      const megabytes = (file.size / 1e6).toFixed(1);
      this.#status.showError(
        `${file.name} was not uploaded: it is ${megabytes} MB, and the limit is ` +
          `${mostBytes / 1e6} MB. Save a copy with fewer rows or columns.`,
      );
    } else {
      this.#sendNextPiece();
    }
  }

  // Every view of the picker hears each request, which may be for another view's upload.
  answerRequest(request) {
    if (request.upload === this.#uploadId) this.#sendNextPiece();
  }

  async #sendNextPiece() {
    const file = this.#file;
    const start = this.#nextPiece * PIECE_BYTES;
    const end = start + PIECE_BYTES;
    const last = end >= file.size;
    const percentSent = Math.round((100 * start) / file.size);
    this.#status.showBusy(last ? `Reading ${file.name}` : `${percentSent}% of ${file.name}`);
    try {
      const message = { upload: this.#uploadId, name: file.name, piece: this.#nextPiece, last };
      this.#nextPiece += 1;
      const bytes = await file.slice(start, end).arrayBuffer();
      this.#model.send(message, undefined, [bytes]);
    } catch (error) {
      this.#status.showError(`${file.name} could not be read: ${error.message}`);
    }
  }
}
