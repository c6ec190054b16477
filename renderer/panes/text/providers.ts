import { messageOf } from '#core/errors';
import { type Completion, completionsAt } from '#core/language/assist/completion';
import { fixesFor } from '#core/language/assist/fixes';
import { helpAt, signatureAt } from '#core/language/assist/help';
import { foldsOf } from '#core/language/assist/layout';
import { renamableAt, renameAt } from '#core/language/assist/names';
import { isXml } from '#core/language/checking/document';
import type { Change } from '#core/language/edits/text-edit';
import { xmlCompletionsAt } from '#core/language/xml/assist/completion';
import { mentionAt, xmlHelpAt } from '#core/language/xml/assist/names';
import { renameInProject } from '#core/language/xml/edits/rename';
import { VOCABULARIES } from '#core/worlds/registry';

import { performInProject } from '../../state/documents/project';
import { graphBlocked } from '../../state/documents/store';
import { attempt, tell } from '../../ui/toasts';
import { type Context, contextOf } from './models';
import { LANGUAGE, monaco, XML_LANGUAGE } from './monaco';

/* Monaco's hovers take only Markdown, and what users write must show as they wrote it. */

function plainText(text: string): string {
  return text.replaceAll(/[!-/:-@[-`{-~]/g, '\\$&');
}

function codeBlock(code: string, language: string): string {
  const longestRun = Math.max(2, ...(code.match(/`+/g) ?? []).map(({ length }) => length));
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}${language}\n${code}\n${fence}`;
}

const { languages } = monaco;

const WORLD_NAMES = VOCABULARIES.map(({ world }) => world);

const KINDS: Record<Completion['kind'], monaco.languages.CompletionItemKind> = {
  function: languages.CompletionItemKind.Function,
  literal: languages.CompletionItemKind.Value,
  define: languages.CompletionItemKind.Reference,
  param: languages.CompletionItemKind.Constant,
  var: languages.CompletionItemKind.Variable,
  argument: languages.CompletionItemKind.TypeParameter,
  port: languages.CompletionItemKind.Property,
  type: languages.CompletionItemKind.Class,
  keyword: languages.CompletionItemKind.Keyword,
};

const CONFIGURATION: monaco.languages.LanguageConfiguration = {
  comments: { lineComment: ';' },
  brackets: [['(', ')']],
  autoClosingPairs: [
    { open: '(', close: ')', notIn: ['comment', 'string'] },
    { open: '"', close: '"', notIn: ['comment'] },
  ],
  wordPattern: /[^\s();"]+/g,
};

const XML_CONFIGURATION: monaco.languages.LanguageConfiguration = {
  comments: { blockComment: ['<!--', '-->'] },
  autoClosingPairs: [
    { open: '"', close: '"', notIn: ['comment', 'string'] },
    { open: '{', close: '}', notIn: ['comment'] },
  ],
  autoCloseBefore: '"\'/> \t\r\n',
  wordPattern: /[\w.-]+/g,
};

const COMPLETION: monaco.languages.CompletionItemProvider = {
  provideCompletionItems(model, position) {
    const context = contextOf(model);
    if (!context) return undefined;
    const { parsed, shown, positions } = context;
    const offset = positions.offsetAt(position);
    const { span, lead, items } = isXml(parsed)
      ? xmlCompletionsAt(context.text, offset, shown)
      : completionsAt(parsed, offset, WORLD_NAMES);
    const range = positions.rangeOf(span);
    const typed = context.text.slice(span.start, offset);
    const suggestions = items.map(
      ({ name, kind, type, usage, help, text, hasStops, alias }, index) => ({
        label: {
          label: name,
          detail: alias ? ` “${alias}”` : usage.slice(name.length + 1, -1),
          description: type,
        },
        kind: KINDS[kind],
        documentation: help,
        // An alias is known to match, however it is spelt. The tilde ranks it after a name that is typed in full.
        filterText: alias ? `${typed}~` : lead + name,
        sortText: String(index).padStart(6, '0'),
        insertText: text,
        insertTextRules: hasStops
          ? languages.CompletionItemInsertTextRule.InsertAsSnippet
          : undefined,
        range,
        command:
          hasStops && !isXml(parsed)
            ? { id: 'editor.action.triggerParameterHints', title: '' }
            : undefined,
      }),
    );
    // The span and its lead depend on what is typed, so every key asks again.
    return { suggestions, incomplete: true };
  },
};

const HOVER: monaco.languages.HoverProvider = {
  provideHover(model, position) {
    const context = contextOf(model);
    const help =
      context &&
      (context.parsed.xml ? xmlHelpAt : helpAt)(
        context.parsed,
        context.positions.offsetAt(position),
      );
    if (!help) return undefined;
    const facts = help.facts.length > 0 ? `*${plainText(help.facts.join(' · '))}*` : '';
    return {
      range: context.positions.rangeOf(help.span),
      contents: [
        codeBlock(help.code, model.getLanguageId()),
        `${plainText(help.prose)}\n\n${facts}`,
      ].map((value) => ({ value })),
    };
  },
};

const SIGNATURE: monaco.languages.SignatureHelpProvider = {
  signatureHelpTriggerCharacters: [' '],
  provideSignatureHelp(model, position, _token, { triggerKind }) {
    const context = contextOf(model);
    const signature = context && signatureAt(context.parsed, context.positions.offsetAt(position));
    if (!signature) return undefined;
    const { start, label, slots, active, help } = signature;
    // The cursor is nearly always within some call, so unasked the help would never go away.
    const isNear = context.positions.positionAt(start).lineNumber === position.lineNumber;
    if (!isNear && triggerKind !== languages.SignatureHelpTriggerKind.Invoke) return undefined;
    const parameters = slots.map((slot): monaco.languages.ParameterInformation => ({
      label: [slot.start, slot.end],
    }));
    const signatures = [{ label, documentation: help, parameters }];
    return { value: { signatures, activeSignature: 0, activeParameter: active }, dispose() {} };
  },
};

function editOf(
  model: monaco.editor.ITextModel,
  { positions }: Context,
  change: Change,
): monaco.languages.WorkspaceEdit {
  return {
    edits: change.map((edit) => ({
      resource: model.uri,
      versionId: model.getVersionId(),
      textEdit: { range: positions.rangeOf(edit), text: edit.text },
    })),
  };
}

const QUICK_FIXES: monaco.languages.CodeActionProvider = {
  provideCodeActions(model, range) {
    const context = contextOf(model);
    if (!context) return undefined;
    const { parsed, positions } = context;
    const { start, end } = positions.spanOf(range);
    const own = parsed.diagnostics.filter(({ source }) => source === parsed.source);
    const touched = own.filter((problem) => problem.start <= end && start <= problem.end);
    const onLine = own.filter(
      (problem) => positions.positionAt(problem.start).lineNumber === range.startLineNumber,
    );
    const fixes = (touched.length > 0 ? touched : onLine).flatMap((problem) =>
      fixesFor(parsed, problem),
    );
    const actions = [...new Map(fixes.map((fix) => [JSON.stringify(fix), fix])).values()].map(
      ({ title, change }) => ({ title, kind: 'quickfix', edit: editOf(model, context, change) }),
    );
    return { actions, dispose() {} };
  },
};

const RENAME: monaco.languages.RenameProvider = {
  resolveRenameLocation(model, position) {
    const context = contextOf(model);
    if (!context) return undefined;
    try {
      const name = renamableAt(context.parsed, context.positions.offsetAt(position));
      return { range: context.positions.rangeOf(name), text: name.text };
    } catch (error) {
      return {
        range: monaco.Range.fromPositions(position),
        text: '',
        rejectReason: messageOf(error),
      };
    }
  },
  provideRenameEdits(model, position, newName) {
    const context = contextOf(model);
    if (!context) return undefined;
    try {
      const offset = context.positions.offsetAt(position);
      return editOf(model, context, renameAt(context.parsed, offset, newName.trim()));
    } catch (error) {
      // Monaco would tell only the console.
      tell(messageOf(error));
      return { edits: [] };
    }
  },
};

/** A name may stand in other files, which Monaco has no models of. So this makes the edits, and leaves it none. */
const XML_RENAME: monaco.languages.RenameProvider = {
  resolveRenameLocation(model, position) {
    const context = contextOf(model);
    const mention = context && mentionAt(context.parsed, context.positions.offsetAt(position));
    if (mention)
      return { range: context.positions.rangeOf(mention.span), text: mention.subject.name };
    const rejectReason =
      (context && graphBlocked(context)) ?? 'Only a tree, a node, a port or a key can be renamed.';
    return { range: monaco.Range.fromPositions(position), text: '', rejectReason };
  },
  provideRenameEdits(model, position, newName) {
    const context = contextOf(model);
    const mention = context && mentionAt(context.parsed, context.positions.offsetAt(position));
    if (mention)
      attempt(() =>
        performInProject(context, (project) =>
          renameInProject(project, mention.subject, newName.trim()),
        ),
      );
    return { edits: [] };
  },
};

const FOLDING: monaco.languages.FoldingRangeProvider = {
  provideFoldingRanges(model) {
    const context = contextOf(model);
    if (!context) return undefined;
    return foldsOf(context.parsed).map((span) => {
      const { startLineNumber, endLineNumber } = context.positions.rangeOf(span);
      return { start: startLineNumber, end: endLineNumber };
    });
  },
};

export function registerProviders(): void {
  languages.setLanguageConfiguration(LANGUAGE, CONFIGURATION);
  languages.registerCompletionItemProvider(LANGUAGE, {
    ...COMPLETION,
    triggerCharacters: ['(', ':', '"'],
  });
  languages.registerHoverProvider(LANGUAGE, HOVER);
  languages.registerSignatureHelpProvider(LANGUAGE, SIGNATURE);
  languages.registerCodeActionProvider(LANGUAGE, QUICK_FIXES, {
    providedCodeActionKinds: ['quickfix'],
  });
  languages.registerRenameProvider(LANGUAGE, RENAME);
  languages.registerFoldingRangeProvider(LANGUAGE, FOLDING);

  languages.setLanguageConfiguration(XML_LANGUAGE, XML_CONFIGURATION);
  languages.registerCompletionItemProvider(XML_LANGUAGE, {
    ...COMPLETION,
    triggerCharacters: ['<', '/', '"', '{'],
  });
  languages.registerHoverProvider(XML_LANGUAGE, HOVER);
  languages.registerRenameProvider(XML_LANGUAGE, XML_RENAME);
}
