import { getOrInsert } from '../collections';
import { InputError, required } from '../errors';
import {
  assertHasTrees,
  assertSound,
  type SourceDeclaration,
  type TreeDocument,
} from '../language/checking/document';
import { everyDefine, everySite } from '../language/edits/borrowed';
import { lineEnd } from '../language/edits/lines';
import { notesOf } from '../language/edits/notes';
import { outlineOf, type Site } from '../language/edits/outline';
import type { Node } from '../language/program/node';
import { labelOf } from '../language/program/print';
import { withoutUnusedDeclarations } from '../language/program/program';
import { refusal, type SourceFile } from '../language/syntax/diagnostics';
import type { Comment } from '../language/syntax/syntax';
import { BUILTINS } from '../language/vocabulary/builtins';
import { taskNameOf } from '../language/vocabulary/tasks';
import type { Vocabulary } from '../language/vocabulary/vocabulary';
import { xmlNameOf, xmlNoteOf } from '../language/xml/captions';
import { joinNotes } from './imported-tree';

/** What a comment can be about. The file itself is `'file'`. */
type Subject = Site | SourceDeclaration | 'file';

/** The XML that a document was imported from. Messages name its lines, since the import is in no file. */
interface XmlPlaces {
  readonly source: SourceFile;
  readonly places: ReadonlyMap<Node, number>;
}

/** A sound tree file on its way into another format. It needs no other file. */
export class ExportedTree {
  readonly vocabulary: Vocabulary;
  readonly trees: readonly Site[];
  /** The file's own, and those that it needs of the files that it uses. Each follows those it refers to. */
  readonly declarations: readonly SourceDeclaration[];
  private readonly bodies: ReadonlyMap<string | undefined, Site>;
  private readonly comments = new Map<Subject, Comment[]>();

  constructor(
    readonly document: TreeDocument,
    readonly importedFrom?: XmlPlaces,
  ) {
    assertSound(document);
    const { trees, defines } = outlineOf(document);
    const written = [...trees, ...defines].map(({ outer }) => outer);
    const needed = new Set(withoutUnusedDeclarations({ ...document, trees: written }).declarations);
    this.vocabulary = document.vocabulary;
    this.trees = trees;
    this.declarations = document.declarations.filter(
      (each) => each.source === document.source || needed.has(each),
    );
    this.bodies = new Map(everyDefine(document).map((body) => [body.within?.name, body]));
    if (!document.xml) this.gatherComments();
  }

  bodyOf(define: string): Site {
    return required(this.bodies.get(define), 'a define');
  }

  /** The comments about something, a line each and without their semicolons. */
  noteOn(subject: Subject): string | undefined {
    if (this.document.xml)
      return typeof subject === 'object' && 'node' in subject
        ? joinNotes(xmlNameOf(subject.node), xmlNoteOf(subject.node))
        : undefined;
    const lines = this.comments
      .get(subject)
      ?.map(({ text }) => text.replace(/^;+ ?/, '').trimEnd());
    return lines?.join('\n').trim() || undefined;
  }

  refusal({ within, node }: Site, message: string): InputError {
    const { importedFrom: xml } = this;
    if (xml) return refusal(xml.source, xml.places.get(node) ?? 0, message);
    return refusal(within?.source ?? this.document.source, node.head.start, message);
  }

  /** For a format that is of no use without a tree to run. */
  assertHasTree(): void {
    assertHasTrees(this.document, 'export');
  }

  /** For a format that runs the tree, and has no way to hand the game a task's children or a condition's outputs. */
  assertRunsInGame(runner: string): void {
    const needed = new Set(withoutUnusedDeclarations(this.document).declarations);
    for (const site of everySite(this.document)) {
      const { node, within } = site;
      const problem = (!within || needed.has(within)) && beyondGames(node);
      if (problem) throw this.refusal(site, `${runner} cannot run this tree. ${problem}`);
    }
  }

  isPlainActions(): boolean {
    return this.firstBeyondActions() === undefined;
  }

  /** For a format that holds only actions that decide at once, over `var`s that are always numbers. */
  assertPlainActions(format: string): void {
    const beyond = this.firstBeyondActions();
    if (beyond) throw beyond(`cannot be exported as ${format}`);
  }

  private firstBeyondActions(): ((verdict: string) => InputError) | undefined {
    const advice = ', which holds only action trees. Every other format holds task trees too.';
    const needed = new Set<SourceDeclaration | undefined>([undefined, ...this.declarations]);
    for (const site of everySite(this.document)) {
      const what = needed.has(site.within) && beyondActions(site.node);
      if (what) return (verdict) => this.refusal(site, `${what} ${verdict}${advice}`);
    }
    for (const each of this.declarations) {
      const isPlain = each.kind === 'var' ? typeof each.initial === 'number' : !('slots' in each);
      if (!isPlain)
        return (verdict) =>
          refusal(each.source, each.nameSpan.start, `This ${each.kind} ${verdict}${advice}`);
    }
    // Such a format spells out our own functions by their names.
    const hidden = Object.values(BUILTINS).find(
      (fn) => fn.origin !== 'tasks' && this.vocabulary.find(fn.name) !== fn,
    );
    const { file } = this.document.source;
    return (
      hidden &&
      ((verdict) =>
        new InputError(`${file} ${verdict}, since its world has a ${hidden.name} of its own.`))
    );
  }

  private gatherComments(): void {
    const { document } = this;
    const placed = new Set<Comment>();
    const attach = (subject: Subject, comment: Comment | undefined): void => {
      if (!comment || placed.has(comment)) return;
      placed.add(comment);
      getOrInsert(this.comments, subject, () => []).push(comment);
    };
    const claims = new Map<Comment, Subject>();
    for (const site of everySite(document)) {
      const { above, beside } = notesOf(document, site.within?.source).of(site);
      for (const comment of beside ? [...above, beside] : above) claims.set(comment, site);
    }
    for (const each of this.declarations) {
      for (const comment of notesOf(document, each.source).aboveForm(each.span.start))
        claims.set(comment, each);
    }

    // The rest of the file's own go to the form that they are in, end or come before.
    const forms = [
      ...this.trees.map((site) => ({ subject: site, span: site.outer })),
      ...this.declarations
        .filter(({ source }) => source === document.source)
        .map((each) => ({ subject: each, span: each.span })),
    ].toSorted((a, b) => b.span.start - a.span.start);
    const firstStart = forms.at(-1)?.span.start ?? Infinity;
    let lastEnd = -1;
    let subject: Subject = 'file';
    for (const comment of document.syntax.comments) {
      while (comment.start > lastEnd) {
        const form = forms.pop();
        subject = form?.subject ?? 'file';
        const isPassed = form && (forms.at(-1)?.span.start ?? Infinity) < comment.start;
        if (!isPassed) lastEnd = form ? lineEnd(document.source.text, form.span.end) : Infinity;
      }
      attach(claims.get(comment) ?? (comment.start < firstStart ? 'file' : subject), comment);
    }
    for (const [comment, claimant] of claims) attach(claimant, comment);
  }
}

function beyondGames(node: Node): string | undefined {
  if (node.kind !== 'call' || taskNameOf(node.fn)) return undefined;
  const { name, role, type, slots } = node.fn;
  if (role)
    return `${name} is a ${role} of your own, which only BehaviorTree.CPP and the bench can run.`;
  const output = type === 'condition' && slots.find(({ direction }) => direction);
  return output
    ? `${name} writes to its port ${output.label}, and a condition can only read. Make it an Action in its model.`
    : undefined;
}

/** What a node is, if it belongs to the language of task trees. */
function beyondActions(node: Node): string | undefined {
  if (node.kind === 'text') return 'A text';
  if (node.type === 'task') return `${labelOf(node)} is a task, and so`;
  if (node.kind !== 'call') return undefined;
  if (node.fn.base) return `${node.fn.name} of anything but a number`;
  return node.fn.origin === 'tasks' ? node.fn.name : undefined;
}
