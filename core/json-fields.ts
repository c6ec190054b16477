import type { Node as JsonNode } from 'jsonc-parser';

import { type InputError, required } from './errors';
import type { SourceFile } from './language/syntax/diagnostics';
import { nameProblem } from './language/syntax/forms';
import { refusal } from './refusal';
import { nearestName, shortened } from './wording';

const TYPE_NAMES = {
  string: 'text in quotes',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list',
} as const;

/** One JSON object. Whatever it cannot give is refused at its place in the file. */
export class Fields {
  readonly at: number;
  private readonly values = new Map<string, JsonNode>();

  constructor(
    private readonly source: SourceFile,
    node: JsonNode,
  ) {
    this.at = node.offset;
    if (node.type !== 'object')
      throw refusal(source, this.at, 'An object, in braces, belongs here.');
    for (const { children: [key, value] = [] } of node.children ?? [])
      this.values.set(String(key?.value), required(value));
  }

  refusal(key: string | undefined, message: string): InputError {
    return this.refusalAt(this.find(key ?? '')?.offset ?? this.at, message);
  }

  refusalAt(offset: number, message: string): InputError {
    return refusal(this.source, offset, message);
  }

  allow(keys: readonly string[]): void {
    const stray = [...this.values.keys()].find((key) => !keys.includes(key));
    if (stray === undefined) return;
    const nearest = nearestName(stray, keys);
    const hint = nearest ? ` Did you mean "${nearest}"?` : '';
    throw this.refusal(stray, `"${shortened(stray)}" does not belong here.${hint}`);
  }

  find(key: string): JsonNode | undefined {
    return this.values.get(key);
  }

  get(key: string, type?: keyof typeof TYPE_NAMES): JsonNode {
    const node = this.find(key);
    if (!node) throw this.refusal(key, `"${key}" is missing.`);
    if (type && node.type !== type)
      throw this.refusal(key, `"${key}" must be ${TYPE_NAMES[type]}.`);
    return node;
  }

  text(key: string): string {
    return String(this.get(key, 'string').value);
  }

  name(key: string): string {
    const problem = nameProblem(this.text(key));
    if (problem) throw this.refusal(key, problem);
    return this.text(key);
  }

  object(key: string): Fields {
    return new Fields(this.source, this.get(key));
  }

  objects(key: string): Fields[] {
    return (this.get(key, 'array').children ?? []).map((node) => new Fields(this.source, node));
  }
}
