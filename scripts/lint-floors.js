import { dirname, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

/*
 * The lint rule that keeps the renderer's imports pointing down. `no-restricted-imports` sees only how
 * a path is written, and a relative one does not say which folder it ends in.
 */

const ROOT = fileURLToPath(new URL('..', import.meta.url));

const partsOf = (path) =>
  relative(ROOT, path)
    .replace(/\.tsx?$/, '')
    .split(sep);

/** Whether a path is, or lies in, an entry of `floors`. In an entry, `*` stands for any one folder. */
function isWithin(parts, entry) {
  return entry.split('/').every((part, at) => part === parts[at] || (part === '*' && at in parts));
}

/** The place of a path's entry in `floors`, and the folder that the entry stands for. */
function locate(parts, floors) {
  const floor = floors.findIndex((entry) => isWithin(parts, entry));
  return { floor, folder: parts.slice(0, floors[floor]?.split('/').length).join('/') };
}

function whyRefused(importer, imported, floors) {
  const [from, to] = [locate(importer, floors), locate(imported, floors)];
  const unlisted = [from, to].find(({ floor }) => floor < 0);
  if (unlisted) return `${unlisted.folder} is on no floor. List its folder in .oxlintrc.json.`;
  if (from.folder === to.folder || from.floor < to.floor) return undefined;
  return `${from.folder} may not import ${to.folder}, which is ${from.floor === to.floor ? 'beside' : 'above'} it.`;
}

const floors = {
  meta: { schema: [{ type: 'array', items: { type: 'string' } }] },
  create(context) {
    const check = ({ source }) => {
      if (typeof source?.value !== 'string' || !source.value.startsWith('.')) return;
      const imported = join(dirname(context.filename), source.value);
      const message = whyRefused(partsOf(context.filename), partsOf(imported), context.options[0]);
      if (message) context.report({ node: source, message });
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
      TSImportType: check,
    };
  },
};

export default { meta: { name: 'espalier' }, rules: { floors } };
