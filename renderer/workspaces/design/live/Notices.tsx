import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

import type { LiveTree } from '#core/live/protocol';

import { isUnsaved, type OpenDocument, whyUnrunnable } from '../../../state/documents/document';
import { activate, useDocuments } from '../../../state/documents/store';
import { send } from '../../../state/live/sending';
import { useLive } from '../../../state/live/store';
import { Button } from '../../../ui/Button';
import { FaultBanner } from '../../../ui/notices';

interface DifferenceProps {
  readonly document: OpenDocument;
  readonly tree: LiveTree;
}

/** Says that the tree on screen is not the one in the game, and offers to make it so. */
function Difference({ document, tree }: DifferenceProps): ReactNode {
  const { file } = tree;
  const namesake = useDocuments(({ documents }) => documents.find(({ name }) => name === file)?.id);
  const isNamesake = document.name === file;
  const advice = isUnsaved(document) ? ' Save it to send it.' : '';
  return (
    <div className="banner" role="status">
      <TriangleAlert />
      <span className="grow">
        {isNamesake
          ? `This tree differs from the one that the game runs.${advice}`
          : `The game runs ${file}, and not this tree.${namesake ? '' : ' Open that file to see it run.'}`}
      </span>
      {isNamesake && (
        <Button
          label="Send"
          hint="Run it in the game as it is here, saved or not"
          blocked={whyUnrunnable(document.parsed)}
          action={() => send(tree, document.parsed)}
        />
      )}
      {!isNamesake && namesake && <Button label="Go to it" action={() => activate(namesake)} />}
    </div>
  );
}

/** Whatever stands between the tree on screen and the chosen agent. */
export function Notices({ document }: { readonly document: OpenDocument }): ReactNode {
  const source = useLive((state) => state.source);
  const warning = useLive((state) => state.warning);
  const refusal = useLive((state) => state.refusal);
  const tree = useLive(({ trees, chosen }) => trees.find(({ id }) => id === chosen?.tree));
  const differs = tree && !source?.runs(document.shown, tree.fingerprint);
  return (
    <>
      <FaultBanner message={warning} />
      <FaultBanner message={refusal ?? tree?.notice} />
      {differs && <Difference document={document} tree={tree} />}
    </>
  );
}
