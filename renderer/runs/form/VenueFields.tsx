import type { ReactNode } from 'react';
import { flushSync } from 'react-dom';

import { Field } from '../../ui/Field';
import { chooseCluster, hideUrlPassword, useVenue } from '../venue';
import { Disclosure, reveal } from './Disclosure';

export function VenueFields(): ReactNode {
  const { isCluster, url, password } = useVenue();
  return (
    <Disclosure title="Machines" gist={isCluster ? 'a cluster' : 'this one'}>
      <Field label="Simulate on">
        <select
          className="input"
          value={isCluster ? 'cluster' : 'here'}
          onChange={({ target }) => {
            // The cluster's fields must be there before they can be scrolled to.
            flushSync(() => chooseCluster(target.value === 'cluster'));
            reveal(target);
          }}
        >
          <option value="here">This machine</option>
          <option value="cluster">A cluster, through Redis</option>
        </select>
      </Field>
      {isCluster && (
        <>
          <Field label="Redis URL">
            <input
              className="input"
              value={url}
              placeholder="redis://host:6379"
              autoComplete="off"
              spellCheck={false}
              onChange={({ target }) => useVenue.setState({ url: target.value })}
              onBlur={hideUrlPassword}
            />
          </Field>
          <Field label="Password">
            <input
              className="input"
              type="password"
              value={password}
              placeholder="If it has one; never saved"
              autoComplete="off"
              onChange={({ target }) => useVenue.setState({ password: target.value })}
            />
          </Field>
        </>
      )}
      <p className="faint">
        {isCluster && (
          <>
            On each machine, run <code>espalier worker --redis URL</code>.{' '}
          </>
        )}
        This choice also holds when you resume or extend a run, and never changes a result.
      </p>
    </Disclosure>
  );
}
