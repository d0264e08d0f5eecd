// For marking.py: each line that comes in is a mark scheme and an answer, and its result goes out.
import { createInterface } from "node:readline";
import { mark } from "../../lessonkit/exercises/views/scripts/marking.js";

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(mark(...JSON.parse(line))));
}
