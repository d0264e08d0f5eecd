// Fetch a file. Unlike `fetch`, this fails if the server answers with an error.
export async function download(address, options) {
  const response = await fetch(address, options);
  if (!response.ok) throw new Error(`${response.status} for ${address}`);
  return response;
}
