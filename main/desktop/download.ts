import { execFile } from 'node:child_process';
import { join } from 'node:path';

const DOWNLOAD_MINUTES = 5;

/** Runs the installer of the `electron` package in `folder`. Gives why it failed, as a clause. */
export function download(folder: string, given: NodeJS.ProcessEnv): Promise<string | undefined> {
  const env = withProxy(given);
  const proxy = env.https_proxy;
  // The installer would ignore such an address and go round the proxy.
  if (proxy && !URL.canParse(proxy)) {
    return Promise.resolve("the address of the proxy for Electron's download is not a URL");
  }
  // Only the host, because the address may hold a password.
  const subject = `Electron's download${proxy ? ` through the proxy ${new URL(proxy).host}` : ''}`;
  const options = { env, timeout: DOWNLOAD_MINUTES * 60_000 };
  return new Promise((resolve) => {
    execFile(process.execPath, [join(folder, 'install.js')], options, (error, _, stderr) => {
      const cause = /^\w*Error: (.+)/m.exec(stderr)?.[1];
      if (!error) resolve(undefined);
      else if (error.killed) resolve(`${subject} did not finish in ${DOWNLOAD_MINUTES} minutes`);
      else resolve(`${subject} failed${cause ? ` (${cause})` : ''}`);
    });
  });
}

/**
 * The installer ignores proxies unless it is told to use them, and then reads only the three usual
 * variables. npm passes its own settings to `npm start` under other names.
 */
function withProxy(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const first = (...names: string[]): string | undefined =>
    names.flatMap((name) => [env[name], env[name.toUpperCase()]]).find(Boolean);
  const plain = first('http_proxy', 'npm_config_proxy', 'all_proxy');
  const secure = first('https_proxy', 'npm_config_https_proxy') ?? plain;
  if (!secure) return env;
  const settings = Object.entries({
    https_proxy: withScheme(secure),
    http_proxy: withScheme(plain ?? secure),
    no_proxy: first('no_proxy', 'npm_config_noproxy') ?? '',
  });
  return {
    ...env,
    // In both cases, since Windows keeps only one of two names that differ in case.
    ...Object.fromEntries(settings.map(([name, value]) => [name.toUpperCase(), value])),
    ...Object.fromEntries(settings),
    ELECTRON_GET_USE_PROXY: 'true',
    // A proxy that inspects TLS signs with an authority of its own.
    NODE_EXTRA_CA_CERTS: first('node_extra_ca_certs', 'npm_config_cafile'),
  };
}

/** A bare `host:port` is common, because curl takes it. */
function withScheme(proxy: string): string {
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}
