/** A file for the browser to save, never to show. */
export function attachmentResponse(name: string, body: BodyInit, contentType = "application/octet-stream"): Response {
  const headers = {
    "content-type": contentType,
    "content-disposition": `attachment; filename="${name.replace(/[^\w.-]/g, "")}"`,
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
  };
  return new Response(body, { headers });
}
