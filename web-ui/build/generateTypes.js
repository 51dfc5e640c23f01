// Writes generated/openapi.d.ts from kafka/openapi.yaml and the schemas that it refers to.
import { mkdirSync, writeFileSync } from "node:fs";
import openapiTS, { astToString } from "openapi-typescript";
import ts from "typescript";

/**
 * The generator takes the `$defs` of a schema file for a field that every value has.
 * @type {ts.TransformerFactory<ts.Node>}
 */
const withoutDefs = (context) => {
  /** @type {ts.Visitor} */
  const visit = (node) =>
    ts.isPropertySignature(node) && ts.isIdentifier(node.name) && node.name.text === "$defs"
      ? undefined
      : ts.visitEachChild(node, visit, context);
  return (root) => ts.visitEachChild(root, visit, context);
};

const types = await openapiTS(new URL("../../kafka/openapi.yaml", import.meta.url));
const folder = new URL("../generated/", import.meta.url);
mkdirSync(folder, { recursive: true });
writeFileSync(
  new URL("openapi.d.ts", folder),
  astToString(ts.transform(types, [withoutDefs]).transformed),
);
