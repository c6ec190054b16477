import './no-eval';
import '@fontsource-variable/inter/index.css';
import '@fontsource-variable/jetbrains-mono/index.css';
import '../ui/tokens.css';
import '../ui/base.css';
import '../ui/controls.css';
import '../ui/overlays.css';
import '../ui/sheet.css';

import { Unplug } from 'lucide-react';
import { createRoot } from 'react-dom/client';

import { messageOf, required } from '#core/errors';

import { App } from './App';
import { followTheme } from '../state/preferences';
import { start } from './start';
import { Empty } from '../ui/notices';
import { watchTips } from '../ui/shown-tip';

const root = createRoot(required(document.querySelector('#root')));

followTheme();
watchTips();
start().then(
  () => root.render(<App />),
  (error: unknown) => {
    root.render(
      <div className="pane">
        <Empty icon={Unplug} title="Espalier cannot start" advice={messageOf(error)} />
      </div>,
    );
    // The address of a new launch differs only in its fragment, so pasting it does not reload.
    addEventListener('hashchange', () => location.reload());
  },
);
