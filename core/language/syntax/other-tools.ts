/** Enough of a file's start to tell whose it is. */
const OPENING = 4000;

const GODOT = /^\s*\[gd_(?:resource|scene)\b/;
const LIMBO = /type="(?:BehaviorTree|BT[A-Z]\w*)"/;
/** Mistreevous's own language starts with a root, which may have a name and callbacks. */
const MDSL =
  /^\s*(?:\/\*[^*]*\*+(?:[^/*][^*]*\*+)*\/\s*)*root\s*(?:\[[^\]\n]*\]\s*)?(?:\w+\([^)\n]*\)\s*)*\{/i;

function toolOf(text: string): string | undefined {
  const opening = text.slice(0, OPENING);
  if (GODOT.test(opening)) return LIMBO.test(text) ? 'LimboAI' : undefined;
  if (MDSL.test(opening)) return 'Mistreevous';
  const has = (key: string, value: string): boolean =>
    new RegExp(String.raw`"${key}"\s*:\s*${value}`).test(text);
  if (!/^\s*[{[]/.test(opening) || has('format', '"espalier-')) return undefined;
  if (has('type', '"root"') && has('child', '\\{')) return 'Mistreevous';
  const isBehavior3 = has('root', '(?:"|null)') && has('nodes', '\\{');
  return isBehavior3 || has('scope', '"(?:project|tree)"') ? 'behavior3' : undefined;
}

/** What to say of a tree that was made with a tool whose files we do not read. */
export function otherToolProblem(text: string): string | undefined {
  const tool = toolOf(text);
  return (
    tool &&
    `This is a ${tool} tree, which Espalier cannot read. Of other tools' trees, it reads BehaviorTree.CPP's XML and ECJ's.`
  );
}
