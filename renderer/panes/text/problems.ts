import { useEffect, useMemo } from 'react';
import { create } from 'zustand';

import type { TreeDocument } from '#core/language/checking/document';
import type { UsedFileReader } from '#core/language/checking/scope';
import { outlineOf } from '#core/language/edits/outline';
import { difference, offsetAfter } from '#core/language/edits/text-edit';
import { printProgram } from '#core/language/program/print';
import { describe, type Diagnostic, Problems, type Span } from '#core/language/syntax/diagnostics';
import { keywordOf } from '#core/language/syntax/syntax';
import { readProject } from '#core/language/xml/project';

import { hasErrors, type OpenDocument } from '../../state/documents/document';
import { readUsed } from '../../state/documents/used-files';
import { loadedWorker } from '../../ui/workers';
import type { Lint, LintRequest, Read } from './lint.worker';
import LintWorker from './lint.worker?worker';

/* Linting a large tree takes seconds, so it runs on a thread of its own. */

interface Job {
  readonly parsed: TreeDocument;
  done(lints: readonly Lint[]): void;
}

let worker: Promise<Worker> | undefined;
let running: Job | undefined;
let waiting: Job | undefined;

async function startWorker(): Promise<Worker> {
  const started = await loadedWorker(LintWorker);
  started.addEventListener('message', ({ data }: MessageEvent<Lint[]>) => {
    running?.done(data);
    runNext();
  });
  // The browser reports the error. A fresh worker gives the next text its chance.
  started.addEventListener('error', () => {
    started.terminate();
    worker = undefined;
    runNext();
  });
  return started;
}

function runNext(): void {
  [running, waiting] = [waiting, undefined];
  if (!running) return;
  const request = requestFor(running.parsed);
  worker ??= startWorker();
  void worker.then((started) => started.postMessage(request, []));
}

/** A worker cannot read files, so it is given each that a parse asks for. */
function requestFor({ source, xml, vocabulary, declarations }: TreeDocument): LintRequest {
  if (!xml) {
    const foreign = declarations.filter((declaration) => declaration.source !== source);
    const used = printProgram({ vocabulary, declarations: foreign, trees: [] });
    return { source, used, vocabulary: vocabulary.source?.text };
  }
  const reads: Read[] = [];
  const recording: UsedFileReader = (path, from) => {
    const found = readUsed(path, from);
    reads.push({ path, from, found });
    return found;
  };
  readProject(xml.own, recording, new Problems());
  return { source, reads };
}

/** Lints a sound document. Of those that wait while another is linted, only the last gets an answer. */
function requestLints(parsed: TreeDocument, done: Job['done']): void {
  waiting = { parsed, done };
  if (!running) runNext();
}

export interface Problem extends Diagnostic {
  /** A lint is of this text, or is carried over from an earlier one until this has been linted. */
  readonly lint?: 'found' | 'carried';
  /** The branch that a lint finds can never run. */
  readonly dead?: Span;
  /** It stands for all of the file's holes, and is at the first. */
  readonly holes?: number;
}

const RANK = { error: 0, warning: 1, hint: 2 } as const;

/** Long enough for an edit to be drawn before linting competes with it for the processor. */
const LINT_DELAY = 120;

const lintCache = new WeakMap<TreeDocument, readonly Problem[]>();

/** The lints that have been found for a parse so far. */
function lintsIn(parsed: TreeDocument): readonly Problem[] {
  return lintCache.get(parsed) ?? [];
}

type Mark = Pick<Problem, 'severity' | 'message'>;

/** The text that was last linted, with the gravest lint of each of its nodes by their keys. */
interface Linted {
  readonly id: string;
  readonly parsed: TreeDocument;
  readonly byKey: ReadonlyMap<number, Mark>;
}

export const useLinted = create<Linted | undefined>(() => undefined);

const NO_MARKS: Linted['byKey'] = new Map();

/** The lints to mark in the graph. Until its text has been linted the last ones stay, so that none blinks. */
export function lintsByKey({ id, shown }: OpenDocument): Linted['byKey'] {
  const linted = useLinted.getState();
  if (linted?.id !== id) return NO_MARKS;
  if (linted.parsed === shown || linted.byKey.size === 0) return linted.byKey;
  const edit = difference(linted.parsed.source.text, shown.source.text);
  const moved = new Map<number, Mark>();
  for (const [key, mark] of linted.byKey) {
    const now = key === edit.start ? undefined : offsetAfter([edit], key);
    if (now !== undefined) moved.set(now, mark);
  }
  return moved;
}

function problemFrom(parsed: TreeDocument, lint: Lint): Problem {
  const site = lint.isDead ? outlineOf(parsed).around(lint.start) : undefined;
  return { ...lint, lint: 'found', source: parsed.source, dead: site?.outer };
}

/** A document's problems, the gravest first. Errors in a file that it uses stand at its first `use`, or at their include. */
export function problemsOf(parsed: TreeDocument, lints = lintsIn(parsed)): Problem[] {
  const { source, syntax, diagnostics, xml } = parsed;
  const use = syntax.forms.find((form) => keywordOf(form) === 'use') ?? xml?.own.root.head;
  const includes = new Map(xml?.broken);
  for (const [file, include] of xml?.included ?? []) includes.set(file.source, include);
  const isHole = (span: Span): boolean => source.text.slice(span.start, span.end) === '?';
  const found = diagnostics.flatMap((problem): Problem[] => {
    const isError = problem.severity === 'error';
    if (problem.source === source) return isError || !isHole(problem) ? [problem] : [];
    const { start = 0, end = 0 } = includes.get(problem.source) ?? use ?? {};
    return isError ? [{ source, start, end, severity: 'error', message: describe(problem) }] : [];
  });

  const first = diagnostics.find(
    (problem) => problem.source === source && problem.severity === 'warning' && isHole(problem),
  );
  if (first) {
    const holes = outlineOf(parsed).sites.filter(
      ({ node }) => node.kind === 'hole' && isHole(node.head),
    );
    const message =
      holes.length > 1 ? `${holes.length} holes are still to be filled.` : first.message;
    found.unshift({ ...first, message, holes: holes.length });
  }
  return [...found, ...lints].toSorted((a, b) => RANK[a.severity] - RANK[b.severity]);
}

/** The lints of an earlier text, moved to where their nodes now are. */
function carriedOver(earlier: TreeDocument, { source }: TreeDocument): Problem[] {
  const lints = lintsIn(earlier);
  if (lints.length === 0) return [];
  const change = [difference(earlier.source.text, source.text)];
  const moved = (span: Span): Span | undefined => {
    const [start, last] = [offsetAfter(change, span.start), offsetAfter(change, span.end - 1)];
    return start === undefined || last === undefined ? undefined : { start, end: last + 1 };
  };
  return lints.flatMap((lint): Problem[] => {
    const span = moved(lint);
    return span
      ? [{ ...lint, ...span, lint: 'carried', source, dead: lint.dead && moved(lint.dead) }]
      : [];
  });
}

/** Has a document linted shortly after each change. */
export function useLinting({ id, parsed }: OpenDocument): void {
  useEffect(() => {
    const show = (lints: readonly Lint[]): void => {
      lintCache.set(
        parsed,
        lints.map((lint) => problemFrom(parsed, lint)),
      );
      const outline = outlineOf(parsed);
      // XML is drawn with its errors, so they are marked on its nodes too.
      const marked = parsed.xml
        ? problemsOf(parsed).filter(({ holes }) => !holes)
        : lintsIn(parsed);
      const gravestLast = marked.toSorted((a, b) => RANK[b.severity] - RANK[a.severity]);
      const byKey = new Map<number, Mark>();
      for (const { start, severity, message } of gravestLast) {
        const site = outline.around(start);
        if (site) byKey.set(site.key, { severity, message });
      }
      useLinted.setState({ id, parsed, byKey }, true);
    };
    if (hasErrors(parsed) && !parsed.xml) return undefined;
    const lint = (): void => (hasErrors(parsed) ? show([]) : requestLints(parsed, show));
    const timer = setTimeout(lint, LINT_DELAY);
    return () => clearTimeout(timer);
  }, [id, parsed]);
}

/** Errors show at once. Until a sound text has been linted the last lints stay, so that none blinks. */
export function useProblems({ id, parsed }: OpenDocument): readonly Problem[] {
  const linted = useLinted();
  return useMemo(() => {
    const isBehind = linted?.id === id && !lintCache.has(parsed);
    return problemsOf(parsed, isBehind ? carriedOver(linted.parsed, parsed) : undefined);
  }, [id, parsed, linted]);
}
