import { ChevronDown, ChevronRight, Plus, Save, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';

import type { XmlProject } from '#core/language/xml/document';
import {
  addPort,
  declareModels,
  inferredModels,
  modelFileOf,
  removePort,
  setCategory,
  setPortDetail,
} from '#core/language/xml/edits/models';
import { type ProjectChange, renameInProject, type Subject } from '#core/language/xml/edits/rename';
import { CATEGORIES, type Category } from '#core/language/xml/library';
import type { Direction, NodeModel, PortModel } from '#core/language/xml/models';
import { baseName } from '#core/wording';

import type { OpenDocument } from '../../../state/documents/document';
import { performInProject } from '../../../state/documents/project';
import { graphBlocked } from '../../../state/documents/store';
import { Button } from '../../../ui/Button';
import { CommitField, CommitSelect } from '../../../ui/CommitField';
import { reportError } from '../../../ui/toasts';

/** A field shows a refusal itself. What fails later, as other files are read, can only be reported. */
function commit(document: OpenDocument, gesture: (project: XmlProject) => ProjectChange): void {
  performInProject(document, gesture).catch(reportError);
}

interface RenameProps {
  readonly document: OpenDocument;
  readonly label: string;
  readonly subject: Subject;
  readonly onRenamed?: (name: string) => void;
}

export function ProjectName({ document, label, subject, onRenamed }: RenameProps): ReactNode {
  return (
    <CommitField
      label={label}
      hint="A new name replaces this one throughout the project."
      value={subject.name}
      blocked={graphBlocked(document)}
      onCommit={(typed) => {
        commit(document, (project) => renameInProject(project, subject, typed.trim()));
        onRenamed?.(typed.trim());
      }}
    />
  );
}

interface ModelProps {
  readonly document: OpenDocument;
  readonly project: XmlProject;
  readonly model: NodeModel;
}

/** What a type of node is, or the ports that a tree has. A change here is to every use of it. */
export function ModelFields({ document, project, model }: ModelProps): ReactNode {
  const [opened, setOpened] = useState<number | 'new'>();
  const { id, category, ports, declared } = model;
  const blocked = graphBlocked(document);
  const isTree = category === 'SubTree';
  const inferred = inferredModels(project);
  const file = baseName((declared?.file ?? modelFileOf(project)).source.file);
  return (
    <section className="side-section" aria-label={isTree ? `Tree ${id}` : `Model of ${id}`}>
      <header className="row">
        <h2 className="grow ellipsis">
          <span className="faint">{isTree ? 'Tree' : 'Model of'}</span> {id}
        </h2>
        {!declared && !isTree && <span className="badge">inferred</span>}
      </header>
      {declared && <p className="faint">Its model is in {file}.</p>}
      {!declared && !isTree && (
        <>
          <p className="faint">
            Correct it here, or keep it as it is. Either writes its model in {file}.
          </p>
          <div className="row model-buttons">
            <Button
              icon={Save}
              label="Keep"
              hint={`Write the model of ${id}`}
              blocked={blocked}
              action={() => performInProject(document, (now) => declareModels(now, [model]))}
            />
            {inferred.length > 1 && (
              <Button
                label={`Keep all ${inferred.length}`}
                hint="Write the model of every node that has none"
                blocked={blocked}
                action={() => performInProject(document, (now) => declareModels(now, inferred))}
              />
            )}
          </div>
        </>
      )}
      <ProjectName
        document={document}
        label="ID"
        subject={{ kind: isTree ? 'tree' : 'node', name: id }}
      />
      {!isTree && (
        <CommitSelect
          label="Kind"
          value={category}
          options={CATEGORIES.map((each) => [each, each])}
          blocked={blocked}
          onCommit={(kind) => commit(document, (now) => setCategory(now, model, kind as Category))}
        />
      )}
      {ports.map((port, index) => (
        // oxlint-disable-next-line react/no-array-index-key -- the name is what its field changes
        <div key={index} className="model-port" role="group" aria-label={`Port ${port.name}`}>
          <button
            type="button"
            className="row variable-head"
            aria-expanded={opened === index}
            onClick={() => setOpened(opened === index ? undefined : index)}
          >
            <strong className="ellipsis">{port.name}</strong>
            <span className="grow faint ellipsis">{port.direction}</span>
            {opened === index ? (
              <ChevronDown className="faint" />
            ) : (
              <ChevronRight className="faint" />
            )}
          </button>
          {opened === index && <PortFields document={document} model={model} port={port} />}
        </div>
      ))}
      {opened === 'new' ? (
        <CommitField
          label="New port"
          value=""
          placeholder="its name"
          onAbandon={() => setOpened(undefined)}
          onCommit={(typed) => {
            commit(document, (now) => addPort(now, model, typed.trim()));
            setOpened(ports.length);
          }}
        />
      ) : (
        <Button
          look="quiet"
          icon={Plus}
          label="Declare a port"
          blocked={blocked}
          onClick={() => setOpened('new')}
        />
      )}
    </section>
  );
}

const DIRECTIONS: readonly Direction[] = ['input', 'output', 'inout'];
const DETAILS = { type: 'C++ type', default: 'Default', description: 'Description' } as const;

function PortFields({
  document,
  model,
  port,
}: Omit<ModelProps, 'project'> & { port: PortModel }): ReactNode {
  const { name } = port;
  const blocked = graphBlocked(document);
  const subject: Subject =
    model.category === 'SubTree' ? { kind: 'key', name } : { kind: 'port', name, node: model.id };
  return (
    <>
      <ProjectName document={document} label="Port name" subject={subject} />
      <CommitSelect
        label="Direction"
        value={port.direction}
        options={DIRECTIONS.map((each) => [each, each])}
        blocked={blocked}
        onCommit={(way) =>
          commit(document, (now) =>
            setPortDetail(now, model, name, ['direction', way as Direction]),
          )
        }
      />
      {(Object.keys(DETAILS) as (keyof typeof DETAILS)[]).map((detail) => (
        <CommitField
          key={detail}
          label={DETAILS[detail]}
          kind={detail === 'description' ? 'prose' : 'code'}
          value={port[detail] ?? ''}
          placeholder="none"
          blocked={blocked}
          onCommit={(typed) =>
            commit(document, (now) => setPortDetail(now, model, name, [detail, typed.trim()]))
          }
        />
      ))}
      <Button
        icon={Trash2}
        label="Remove the port"
        blocked={blocked}
        action={() => performInProject(document, (now) => removePort(now, model, name))}
      />
    </>
  );
}
