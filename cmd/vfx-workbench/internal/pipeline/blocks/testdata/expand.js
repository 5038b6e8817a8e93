// Has WebGL2 expand blocks, and gives their texels. Both are in base64.
(extension, format, width, height, blocks) => {
  const gl = new OffscreenCanvas(width, height).getContext("webgl2", { antialias: false, premultipliedAlpha: false });
  const program = gl.createProgram();
  for (const [kind, source] of [
    [gl.VERTEX_SHADER, "void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }"],
    [gl.FRAGMENT_SHADER, "uniform highp sampler2D page; out highp vec4 c; void main() { c = texelFetch(page, ivec2(gl_FragCoord.xy), 0); }"],
  ]) {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, "#version 300 es\n" + source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  const data = Uint8Array.from(atob(blocks), (c) => c.charCodeAt(0));
  gl.compressedTexImage2D(gl.TEXTURE_2D, 0, gl.getExtension(extension)[format], width, height, 0, data);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  const texels = new Uint8Array(4 * width * height);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, texels);
  return btoa(Array.from(texels, (v) => String.fromCharCode(v)).join(""));
}
