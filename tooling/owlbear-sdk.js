// Writes the Owlbear Rodeo SDK as one ES module, with the licence of each package in it, to a folder.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";

const [folder] = process.argv.slice(2);
const { metafile } = buildSync({
  stdin: { contents: 'export { default, isImage } from "@owlbear-rodeo/sdk";', resolveDir: "." },
  outfile: join(folder, "sdk.js"),
  banner: { js: "// @owlbear-rodeo/sdk, bundled by `make vendor`. See sdk.LICENSE.txt." },
  bundle: true,
  minify: true,
  format: "esm",
  metafile: true,
});

const packages = Object.keys(metafile.inputs).flatMap(
  (path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
);
const licences = [...new Set(packages)].sort().map((path) => {
  const { name, version } = JSON.parse(readFileSync(join(path, "package.json"), "utf8"));
  const file = readdirSync(path).find((each) => each.startsWith("LICENSE"));
  return `== ${name} ${version} ==\n\n${readFileSync(join(path, file), "utf8").trim()}\n`;
});
writeFileSync(join(folder, "sdk.LICENSE.txt"), licences.join("\n").replaceAll("\r\n", "\n"));
