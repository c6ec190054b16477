import { LocateFixed, Trash2, X } from 'lucide-react';
import type { ReactNode } from 'react';

import type { SourceDeclaration, TreeDocument } from '#core/language/checking/document';
import { removeArgument, renameArgument } from '#core/language/edits/arguments';
import { itemsOf } from '#core/language/edits/call-syntax';
import {
  removeDeclaration,
  rename,
  setVar,
  takesFirstValue,
} from '#core/language/edits/declarations';
import { PARAM_PARTS, paramText, writeParam } from '#core/language/edits/params';
import {
  isUsed,
  type SourceVar,
  type Variable,
  variablesOf,
  varTypesIn,
} from '#core/language/edits/variables';
import { firstValueText } from '#core/language/program/print';
import { declaredType } from '#core/language/program/program';
import { baseName, capitalised } from '#core/wording';

import { goToDeclaration } from '../../../panes/graph/commands/names';
import { NodeIcon } from '../../../panes/graph/NodeIcon';
import type { OpenDocument } from '../../../state/documents/document';
import { graphBlocked, perform } from '../../../state/documents/store';
import { Button, IconButton } from '../../../ui/Button';
import { CommitField, CommitSelect } from '../../../ui/CommitField';
import { ProjectName } from './ModelFields';

/** A var's first value as its file has it, or nothing if it starts missing. */
export function firstValueOf(document: TreeDocument, declaration: SourceVar): string {
  if (declaration.initial === undefined) return '';
  const word = declaration.source === document.source && itemsOf(document, declaration.span)[2];
  return word ? document.source.text.slice(word.start, word.end) : firstValueText(declaration);
}

interface NameFieldProps {
  readonly document: OpenDocument;
  readonly kind: string;
  readonly name: string;
  readonly onRenamed?: (name: string) => void;
}

function NameField({ document, kind, name, onRenamed }: NameFieldProps): ReactNode {
  return (
    <CommitField
      label={`${capitalised(kind)} name`}
      hint="A new name replaces this one everywhere."
      value={name}
      blocked={graphBlocked(document)}
      onCommit={(typed) => {
        perform(document, (parsed) => rename(parsed, name, typed.trim()));
        onRenamed?.(typed.trim());
      }}
    />
  );
}

interface VarFieldsProps extends Omit<NameFieldProps, 'kind' | 'name'> {
  readonly variable: Variable;
}

export function VarFields({ document, variable, onRenamed }: VarFieldsProps): ReactNode {
  const { name, declaration } = variable;
  const { shown } = document;
  const blocked = graphBlocked(document);
  if (shown.xml)
    return (
      <ProjectName
        document={document}
        label="Key name"
        subject={{ kind: 'key', name }}
        onRenamed={onRenamed}
      />
    );
  return (
    <>
      <NameField
        document={document}
        kind={declaration ? 'var' : 'key'}
        name={name}
        onRenamed={onRenamed}
      />
      <CommitSelect
        label="Type"
        value={declaration?.type ?? ''}
        options={[
          ...(declaration ? [] : [['', 'not declared'] as const]),
          ...varTypesIn(shown.vocabulary),
        ]}
        blocked={blocked}
        onCommit={(type) => perform(document, (parsed) => setVar(parsed, name, type))}
      />
      {declaration && takesFirstValue(declaration.type) && (
        <CommitField
          label="First value"
          value={firstValueOf(shown, declaration)}
          placeholder="missing"
          blocked={blocked}
          onCommit={(typed) =>
            perform(document, (parsed) => setVar(parsed, name, declaration.type, typed))
          }
        />
      )}
      {declaration && !isUsed(variable) && (
        <Button
          label="Remove"
          icon={Trash2}
          blocked={blocked}
          action={() => perform(document, (parsed) => removeDeclaration(parsed, name))}
        />
      )}
    </>
  );
}

interface DeclarationFieldsProps {
  readonly document: OpenDocument;
  readonly declaration: SourceDeclaration;
}

/** What a name stands for. A change here is to every use of it. */
export function DeclarationFields({ document, declaration }: DeclarationFieldsProps): ReactNode {
  const { kind, name, source } = declaration;
  const { shown } = document;
  const blocked = graphBlocked(document);
  const isOwn = source === shown.source;
  const variable = variablesOf(shown).find((each) => each.declaration === declaration);
  return (
    <section className="side-section" aria-label={`${capitalised(kind)} ${name}`}>
      <header className="row">
        <NodeIcon type={declaredType(declaration)} name={kind} />
        <h2 className="grow ellipsis">
          <span className="faint">{kind}</span> {name}
        </h2>
        <IconButton
          icon={LocateFixed}
          label={`Go to the declaration of ${name}`}
          action={() => goToDeclaration(document, name)}
        />
      </header>
      {!isOwn && <p className="faint">It comes from {baseName(source.file)}.</p>}
      {variable && <VarFields document={document} variable={variable} />}
      {!variable && isOwn && <NameField document={document} kind={kind} name={name} />}
      {declaration.kind === 'param' && (
        <div className="param-fields">
          {PARAM_PARTS.map((part) => (
            <CommitField
              key={part}
              label={capitalised(part)}
              value={paramText(declaration, part)}
              blocked={blocked}
              onCommit={(typed) =>
                perform(document, (parsed) => writeParam(parsed, declaration, part, typed))
              }
            />
          ))}
        </div>
      )}
      {declaration.kind === 'define' &&
        isOwn &&
        declaration.slots?.map(({ label, type }, index) => (
          <CommitField
            // oxlint-disable-next-line react/no-array-index-key -- the label is what the field changes
            key={index}
            label={`Argument ${index + 1}`}
            aside={type}
            value={label}
            blocked={blocked}
            onCommit={(typed) =>
              perform(document, (parsed) =>
                renameArgument(parsed, declaration, label, typed.trim()),
              )
            }
            action={
              <IconButton
                icon={X}
                label={`Remove the argument ${label}`}
                blocked={blocked}
                action={() =>
                  perform(document, (parsed) => removeArgument(parsed, declaration, label))
                }
              />
            }
          />
        ))}
    </section>
  );
}
