// Derives the package's TypeScript types from the schemas.

import { readFile, writeFile } from "node:fs/promises";
import { compile } from "json-schema-to-typescript";

const bannerComment = "// Generated from the JSON Schemas.";
const read = async (name) =>
  JSON.parse(await readFile(new URL(`../../schemas/${name}.json`, import.meta.url)));

async function write(file, schema, title) {
  const text = await compile({ ...schema, title }, title, { bannerComment, additionalProperties: false });
  await writeFile(new URL(`package/${file}.d.ts`, import.meta.url), text);
}

/** A request less its input, which the function takes first, with its keys as JavaScript writes them. */
function asOptions([name, { properties, description }]) {
  const input = ["certificates", "logic", "puzzles", "position"].find((key) => key in properties);
  const camelCase = (key) => key.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  const options = Object.entries(properties).flatMap(([key, value]) =>
    key === input || key === "candidate" ? [] : [[camelCase(key), value]],
  );
  const title = name.replace("Request", "Options");
  return { title, description, type: "object", properties: Object.fromEntries(options) };
}

/** An object of several forms gets the keys of each as optional, so that `row.rating` needs no narrowing. */
function flattened([name, whole]) {
  const { anyOf, ...schema } = whole;
  if (!anyOf || !schema.properties) return [name, whole];
  return [
    name,
    { ...schema, properties: Object.assign({}, ...anyOf.map((form) => form.properties), schema.properties) },
  ];
}

const documents = await read("documents");
documents.$defs = Object.fromEntries(Object.entries(documents.$defs).map(flattened));
const requests = Object.entries((await read("requests")).$defs).filter(([name]) => name.endsWith("Request"));
await write("options", { anyOf: requests.map(asOptions) }, "Options");
await write("documents", documents, "Document");
