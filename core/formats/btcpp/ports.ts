import type { SourceFile } from '../../language/diagnostics';
import { refusal } from '../../refusal';
import { listed, shortened } from '../../wording';
import type { Tag } from './tags';

/** The key that a port's text names, as `{key}` does. */
export const keyIn = (port: string): string | undefined => /^\{(.+)\}$/.exec(port)?.[1];

/** The texts of these ports, which must be all that the element has. */
export function portsOf(
  source: SourceFile,
  { id, at, ports }: Tag,
  names: readonly string[],
): string[] {
  const stray = [...ports.keys()].find((name) => !names.includes(name));
  if (stray !== undefined) {
    throw refusal(
      source,
      at,
      `${shortened(id)} has no port "${shortened(stray)}". It has ${listed(names) || 'none'}.`,
    );
  }
  return names.map((name) => {
    const text = ports.get(name)?.trim();
    if (!text) throw refusal(source, at, `${shortened(id)} needs its port "${name}".`);
    // BehaviorTree.CPP's shorthand for the key that is named as its port is.
    return text === '{=}' ? `{${name}}` : text;
  });
}
