import { countDiff, type DiffCounts, diffPrograms } from '#core/analysis/diff/programs';
import { recentlyUsed } from '#core/collections';
import { exportTree } from '#core/formats/exporting';
import { type PlainImport, plainImportOf } from '#core/formats/importing';
import type { ExportFormat } from '#core/formats/names';
import type { TreeDocument } from '#core/language/checking/document';
import { expand, type Program, withoutUnusedDeclarations } from '#core/language/program/program';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import { packLog } from '#core/monitor/packed-log';
import { applyCuts, type Cut } from '#core/simplify/measured/cuts';
import {
  type Proposal,
  proposalOf,
  rewriteDocumentAsSelect,
  simplifyDocument,
} from '#core/simplify/proposal';
import { type OnProgress, reportingPart } from '#core/steps';
import { type Clip, ReplayedMatch, type StudyMatch } from '#core/study/clips';
import { footageOf } from '#core/worlds/arena/replay/footage';
import { parseResolved, worldFrom } from '#core/worlds/registry';
import type { Manifest } from '#core/worlds/world';

import { played } from '../played';
import { type DiffRow, diffRows } from './line-diff';
import { outlineOf, type OutlineRow } from './outline';
import { runTests, type TestingCalls, type TestsRequest } from './testing';

interface Context {
  /** Reads the files that the text uses as the page has them. */
  readonly parse: (source: SourceFile) => Promise<TreeDocument>;
  readonly onProgress: OnProgress;
  readonly page: TestingCalls;
}

/** A tab's text, or a resolved one from the archive. */
export type TreeSource =
  SourceFile | { readonly text: string; readonly world: Pick<Manifest, 'name' | 'version'> };

async function documentOf(source: TreeSource, { parse }: Context): Promise<TreeDocument> {
  return 'world' in source ? parseResolved(source.text, worldFrom(source.world)) : parse(source);
}

/** A proposal, with the lines that it changes. */
export interface Previewed extends Proposal {
  readonly rows: readonly DiffRow[];
}

const PROPOSERS = { exact: simplifyDocument, select: rewriteDocumentAsSelect };

/** Of the time that a large proposal takes, what has gone at two points. The rest is for its lines. */
const [PARSED, REWRITTEN] = [0.1, 0.65];

interface ProposalRequest {
  readonly source: SourceFile;
  /** A kind of rewriting, or the cuts that pruning has found. */
  readonly by: keyof typeof PROPOSERS | readonly Cut[];
}

interface DiffRequest {
  readonly before: TreeSource;
  readonly after: TreeSource;
  /** Which are compared. Short of all, each `define` and `param` is written out where it is used. */
  readonly declarations: 'all' | 'vars' | 'none';
  readonly folded: boolean;
}

export interface TreeDiff {
  readonly rows: readonly OutlineRow[];
  readonly counts: DiffCounts;
}

function programOf(document: TreeDocument, kept: DiffRequest['declarations']): Program {
  const program = withoutUnusedDeclarations(played(document));
  if (kept === 'all') return program;
  const declarations = program.declarations.filter(({ kind }) => kind === 'var' && kept === 'vars');
  return { ...program, declarations, trees: expand(program) };
}

/** Moving a clip's cut asks for footage of one match again and again. */
const lastMatch = new Map<string, ReplayedMatch>();

/** The page's long jobs. Each takes plain data and gives an object of it, and none may import a store. */
export const JOBS = {
  async propose(
    { source, by }: ProposalRequest,
    { parse, onProgress }: Context,
  ): Promise<Previewed> {
    const document = await parse(source);
    onProgress(PARSED);
    const proposal =
      typeof by === 'string'
        ? PROPOSERS[by](document, reportingPart(PARSED, REWRITTEN, onProgress))
        : proposalOf(document, applyCuts(document, by));
    onProgress(REWRITTEN);
    return { ...proposal, rows: diffRows(source.text, proposal.text) };
  },

  simplify: async (source: TreeSource, context: Context): Promise<Proposal> =>
    simplifyDocument(await documentOf(source, context), context.onProgress),

  async diff(
    { before, after, declarations, folded }: DiffRequest,
    context: Context,
  ): Promise<TreeDiff> {
    const old = programOf(await documentOf(before, context), declarations);
    const sections = diffPrograms(old, programOf(await documentOf(after, context), declarations));
    return { rows: outlineOf(sections, folded), counts: countDiff(sections) };
  },

  import: async (source: SourceFile, { parse }: Context): Promise<PlainImport> =>
    plainImportOf(await parse(source)),

  export: async (
    { source, format }: { source: SourceFile; format: ExportFormat },
    { parse }: Context,
  ) => ({ content: new Blob([exportTree(await parse(source), format)]) }),

  /** It need not pause, since it is stopped with its worker. */
  tests: async (request: TestsRequest & { source: SourceFile }, { parse, page }: Context) =>
    runTests(await parse(request.source), request, page, () => Promise.resolve()),

  footage({ match, clip }: { match: StudyMatch; clip: Clip }) {
    const replayed = recentlyUsed(
      lastMatch,
      JSON.stringify(match),
      1,
      () => new ReplayedMatch(match),
    );
    return {
      clip,
      names: replayed.pairingOf(clip).players,
      footage: footageOf(replayed.replay, clip),
    };
  },

  readLog: async ({ name, content }: { name: string; content: Blob }, { onProgress }: Context) =>
    packLog(name, new Uint8Array(await content.arrayBuffer()), onProgress),
};

export type Job = keyof typeof JOBS;
export type Request<Name extends Job> = Parameters<(typeof JOBS)[Name]>[0];
export type Result<Name extends Job> = Awaited<ReturnType<(typeof JOBS)[Name]>>;
