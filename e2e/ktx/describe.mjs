// Prints what ktx-parse makes of the KTX2 file on standard input.
import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import * as ktx from "ktx-parse";

const file = ktx.read(new Uint8Array(readFileSync(0)));
const [descriptor] = file.dataFormatDescriptor;
const nameOf = (prefix, value) => Object.keys(ktx).find((name) => name.startsWith(prefix) && ktx[name] === value);
console.log(JSON.stringify({
  format: nameOf("VK_FORMAT_", file.vkFormat),
  scheme: nameOf("KHR_SUPERCOMPRESSION_", file.supercompressionScheme),
  size: [file.pixelWidth, file.pixelHeight, file.pixelDepth, file.layerCount, file.faceCount, file.typeSize],
  transfer: nameOf("KHR_DF_TRANSFER_", descriptor.transferFunction),
  premultiplied: descriptor.flags === ktx.KHR_DF_FLAG_ALPHA_PREMULTIPLIED,
  block: [...descriptor.texelBlockDimension, descriptor.bytesPlane[0]],
  sampleBits: descriptor.samples.reduce((sum, sample) => sum + sample.bitLength + 1, 0),
  writer: file.keyValue.KTXwriter,
  levels: file.levels.map((level) => ({ length: level.uncompressedByteLength, data: Buffer.from(level.levelData).toString("base64") })),
}));
