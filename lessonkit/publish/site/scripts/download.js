// Fetch a file. Unlike `fetch`, this fails if the server answers with an error.
export async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${response.status} for ${address}`);
  return response;
}
