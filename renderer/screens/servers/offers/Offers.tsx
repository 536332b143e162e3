import { type ReactNode, useState } from 'react';
import { textField } from '#shared/forms/form';
import { expandTemplate } from '#shared/message/templates';
import { countTokens, formatNumber } from '#shared/text/format';
import { Parts } from '../../../display/content/Parts';
import { useApp } from '../../../state/app';
import { useRequest } from '../../../state/requests';
import { templateFields } from '../../../ui/forms/template-fields';
import { Callout, Placeholder } from '../../../ui/Status';
import { SkillRow, useShelf } from '../../skills/SkillList';
import { OfferRow } from './OfferRow';
import { Trial } from './Trial';

const LIST = 'divide-y text-sm';

function ResourceResult({ server, uri }: { server: string; uri: string }): ReactNode {
  const { value, failure } = useRequest('servers.tryResource', { server, uri });
  if (failure) return <Callout tone="error">{failure.message}</Callout>;
  if (!value) return <Placeholder loading>Reading…</Placeholder>;
  return (
    <>
      <Parts parts={value.parts} named={false} />
      <p className="text-muted">About {countTokens(value.tokens)}.</p>
    </>
  );
}

export function Resources({ server }: { server: string }): ReactNode {
  const [query, setQuery] = useState('');
  const { value, failure } = useRequest(
    'resources.suggest',
    { query, server, files: false },
    useApp((state) => state.servers),
  );
  if (failure) return <Callout tone="error">{failure.message}</Callout>;
  if (!value) return <Placeholder loading>Loading…</Placeholder>;
  const targets = value.items.flatMap(({ target }) => (target.kind === 'file' ? [] : target));
  return (
    <>
      {(value.total > targets.length || query) && (
        <input
          aria-label="Filter the resources"
          placeholder={`Filter all ${formatNumber(value.total)}`}
          value={query}
          onChange={({ target }) => setQuery(target.value)}
          className="control py-1 text-sm"
        />
      )}
      <ul aria-label="resources" className={LIST}>
        {targets.map(({ kind, uri, name, description }) => (
          <OfferRow
            key={uri}
            id={`${server} ${uri}`}
            name={name}
            tint="text-resource"
            aside={uri}
            description={description}
          >
            {kind === 'resource' ? (
              <ResourceResult server={server} uri={uri} />
            ) : (
              <Trial
                id={`${server} ${uri}`}
                server={server}
                reference={{ type: 'ref/resource', uri }}
                fields={templateFields(uri)}
              >
                {(values) => <ResourceResult server={server} uri={expandTemplate(uri, values)} />}
              </Trial>
            )}
          </OfferRow>
        ))}
      </ul>
      {targets.length === 0 && <Placeholder>No resource matches.</Placeholder>}
    </>
  );
}

function PromptResult(request: {
  server: string;
  name: string;
  arguments: Record<string, string>;
}): ReactNode {
  const { value, failure } = useRequest('servers.tryPrompt', request);
  if (failure) return <Callout tone="error">{failure.message}</Callout>;
  if (!value) return <Placeholder loading>Asking…</Placeholder>;
  return (
    <>
      {value.messages.map(({ role, parts }, index) => (
        <div key={index}>
          <p className="text-muted mb-1 text-xs font-semibold">As the {role}</p>
          <Parts parts={parts} />
        </div>
      ))}
      <p className="text-muted">About {countTokens(value.tokens)}.</p>
    </>
  );
}

export function Prompts({ server }: { server: string }): ReactNode {
  const prompts = useApp((state) => state.servers.prompts).filter((prompt) => prompt.server === server);
  return (
    <ul aria-label="prompts" className={LIST}>
      {prompts.map(({ name, description, arguments: expected }) => (
        <OfferRow
          key={name}
          id={`${server} /${name}`}
          name={name}
          tint="text-prompt"
          aside={expected.map((one) => one.name).join(', ')}
          description={description}
        >
          <Trial
            id={`${server} /${name}`}
            server={server}
            reference={{ type: 'ref/prompt', name }}
            fields={expected.map((one) => textField({ ...one, label: one.title ?? one.name }))}
          >
            {(values) => <PromptResult server={server} name={name} arguments={values} />}
          </Trial>
        </OfferRow>
      ))}
    </ul>
  );
}

export function Skills({ server }: { server: string }): ReactNode {
  const { value, failure } = useShelf();
  if (failure) return <Callout tone="error">{failure.message}</Callout>;
  return (
    <ul aria-label="skills" className="-mx-3 divide-y">
      {value?.skills.map(
        (skill) =>
          skill.kind === 'server' &&
          skill.origin === server && <SkillRow key={skill.key} skill={skill} hasSwitch={false} />,
      )}
    </ul>
  );
}
