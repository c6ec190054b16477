import { CornerLeftUp } from 'lucide-react';
import type { ReactNode } from 'react';

import { treeIdOf } from '#core/drawing/subtrees';
import { required } from '#core/errors';
import type { SourceDeclaration, TreeDocument } from '#core/language/checking/document';
import { everyDefine } from '#core/language/edits/borrowed';
import { noteLinesOf, setName, setNote } from '#core/language/edits/gestures';
import { declarationNamed } from '#core/language/edits/declarations';
import { inspectedAt, stackOf } from '#core/language/edits/inspection';
import { nameOf } from '#core/language/edits/node-names';
import type { Site } from '#core/language/edits/outline';
import { labelOf } from '#core/language/program/print';
import { isBehaviourType } from '#core/language/vocabulary/vocabulary';
import type { XmlProject } from '#core/language/xml/document';
import { mainPartOf } from '#core/language/xml/edits/sites';
import { modelAt, treeModelOf } from '#core/language/xml/edits/subjects';

import { SEVERITY_ICONS } from '../../../panes/text/TextPane';
import type { OpenDocument } from '../../../state/documents/document';
import { goToSite, perform, selectedSite, siteBlocked } from '../../../state/documents/store';
import { Button } from '../../../ui/Button';
import { CommitField } from '../../../ui/CommitField';
import { Empty } from '../../../ui/notices';
import { DeclarationFields } from './DeclarationFields';
import { ModelFields } from './ModelFields';
import { NewAttachment, NodeFields } from './NodeFields';
import { problemsBeside, usePlacedProblems } from './problems';

interface InspectorProps {
  readonly document: OpenDocument;
}

/** The selected node as a form. Any part of a stack shows the whole stack, as its card does. */
export function Inspector({ document }: InspectorProps): ReactNode {
  const selected = selectedSite(document);
  return (
    <section className="pane" aria-label="Inspector">
      {selected ? (
        <Form
          key={pathOf(document.shown, required(stackOf(inspectedAt(selected))[0]))}
          document={document}
          selected={selected}
        />
      ) : (
        <Empty
          title="No node is selected"
          advice="Select one in the graph or the text to change its name, ports, conditions and note."
        />
      )}
    </section>
  );
}

/** A site's key moves with each edit before it, and its path does not. So fields keep the focus. */
function pathOf(document: TreeDocument, site: Site): string {
  const { parent, index, within } = site;
  if (parent) return `${pathOf(document, parent)}.${index}`;
  return within ? `define ${everyDefine(document).indexOf(site)}` : String(index);
}

function Form({ document, selected }: InspectorProps & { selected: Site }): ReactNode {
  const { shown } = document;
  const site = inspectedAt(selected);
  const stack = stackOf(site);
  const top = required(stack[0]);
  const blocked = siteBlocked(document, site);
  /** A comment can be on any part of a stack, and a new one goes above it all. */
  const holder = (has: (part: Site) => unknown): Site =>
    // In XML each element of a stack has a name and a description of its own.
    shown.xml ? mainPartOf(site) : ([site, ...stack].find(has) ?? top);
  const named = holder((part) => nameOf(shown, part));
  const noted = holder((part) => noteLinesOf(shown, part).length);
  const isArgument = top.parent !== undefined && !isBehaviourType(top.slot.type);
  const troubles = problemsBeside(shown, usePlacedProblems(document), site);
  const keyOf = (part: Site, index: number): string => {
    const label = part.node.kind === 'call' ? part.node.fn.name : part.node.kind;
    return `${label} ${stack.slice(0, index).filter(({ node }) => labelOf(node) === label).length}`;
  };

  const declarations = shown.xml
    ? modelFieldsAt(document, shown.xml, selected, top)
    : declarationsAt(shown, selected, stack).map((declaration, index) => (
        // oxlint-disable-next-line react/no-array-index-key -- the name is what its field changes
        <DeclarationFields key={index} document={document} declaration={declaration} />
      ));
  // Whoever selects the name of a param or a var means that, rather than the node that it is given to.
  const leading =
    !shown.xml &&
    selected !== site &&
    selected.node.kind === 'reference' &&
    selected.node.to !== 'argument'
      ? declarations.splice(0, 1)
      : [];

  return (
    <div className="grow scroll side-form">
      {leading}
      <div className="side-section">
        {blocked && <p className="soft">{blocked}</p>}
        {isArgument && top.parent ? (
          <Button
            look="quiet"
            icon={CornerLeftUp}
            label={`"${top.slot.label}" of ${labelOf(top.parent.node)}`}
            action={() => goToSite(document, required(top.parent))}
          />
        ) : (
          <CommitField
            label="Name"
            kind="word"
            value={nameOf(shown, named) ?? ''}
            placeholder="none"
            blocked={blocked}
            onCommit={(typed) => perform(document, (parsed) => setName(parsed, named, typed))}
          />
        )}
        {troubles.map(({ start, severity, message }) => (
          <p key={`${start} ${message}`} className="side-problem" data-severity={severity}>
            {SEVERITY_ICONS[severity]} <span>{message}</span>
          </p>
        ))}
      </div>
      {stack.map((part, index) => (
        <NodeFields
          key={keyOf(part, index)}
          document={document}
          site={part}
          isSelected={part === site}
        />
      ))}
      <NewAttachment document={document} site={site} />
      <div className="side-section">
        <CommitField
          label="Note"
          kind="prose"
          value={noteLinesOf(shown, noted).join('\n')}
          placeholder="none"
          blocked={blocked}
          onCommit={(typed) => perform(document, (parsed) => setNote(parsed, noted, typed))}
        />
      </div>
      {declarations}
    </div>
  );
}

/** The model of the selected node, and then that of the tree which it is the top of. */
function modelFieldsAt(
  document: OpenDocument,
  project: XmlProject,
  selected: Site,
  top: Site,
): ReactNode[] {
  const { shown } = document;
  const tree = top.parent ? undefined : treeIdOf(shown, top);
  const models = {
    node: modelAt(shown, selected),
    tree: tree === undefined ? undefined : treeModelOf(shown, tree),
  };
  return Object.entries(models).map(
    ([key, model]) =>
      model && <ModelFields key={key} document={document} project={project} model={model} />,
  );
}

/** What the selection names, the params that its stack is given, and the `define` that it is the body of. */
function declarationsAt(
  document: TreeDocument,
  selected: Site,
  stack: readonly Site[],
): SourceDeclaration[] {
  const params = stack
    .flatMap(({ children }) => children)
    .filter(({ node }) => node.kind === 'reference' && node.to === 'param');
  const named = [selected, ...stack, ...params].flatMap(({ node }) =>
    node.kind === 'reference' && node.to !== 'argument'
      ? (declarationNamed(document, node.name) ?? [])
      : [],
  );
  const [top] = stack;
  return [...new Set([...named, ...(top?.within && !top.parent ? [top.within] : [])])];
}
