import { type ReactNode, useState } from 'react';
import { useApp } from '../../state/app';
import { act } from '../../state/bridge';
import { closeOverlay } from '../../state/ui';
import { Button } from '../../ui/Button';
import { Body, Footer, Modal, Spacer } from '../../ui/Modal';
import { Speaker } from '../../ui/Speaker';
import { untrustedServers } from './choose-mode';

export function ConfirmBypass({ apply }: { apply: () => void }): ReactNode {
  const confirm = (): void => {
    apply();
    closeOverlay();
  };
  return (
    <Modal label="Let every tool run without asking?">
      <Body>
        <p>
          <Speaker /> will be able to run any tool of any connected server, including ones that delete data.
          Text in a tool’s result or an attachment could talk it into doing so.
        </p>
        <p className="text-muted">
          Your deny and ask rules still apply, and tools that require your consent still ask.
        </p>
      </Body>
      <Footer>
        <Button data-autofocus onClick={closeOverlay}>
          Cancel
        </Button>
        <Spacer />
        <Button look="danger" onClick={confirm}>
          Allow everything
        </Button>
      </Footer>
    </Modal>
  );
}

export function OfferTrust(): ReactNode {
  const [offered] = useState(() => untrustedServers(useApp.getState()));
  const [servers, setServers] = useState(offered);
  const trust = (): void => {
    act('settings.trust', { servers, trusted: true });
    closeOverlay();
  };
  return (
    <Modal label="Trust these servers’ labels?">
      <Body>
        <p>
          A label such as “read-only” is only the server’s own claim. This mode skips the dialog only for
          servers that you trust, and only until a server’s command or address changes.
        </p>
        {offered.map((name) => (
          <label key={name} className="flex items-center gap-2">
            <input
              type="checkbox"
              checked={servers.includes(name)}
              onChange={({ target }) =>
                setServers(target.checked ? [...servers, name] : servers.filter((other) => other !== name))
              }
            />
            {name}
          </label>
        ))}
      </Body>
      <Footer>
        <Button onClick={closeOverlay}>Not now</Button>
        <Spacer />
        <Button look="primary" disabled={servers.length === 0} onClick={trust}>
          Trust
        </Button>
      </Footer>
    </Modal>
  );
}
