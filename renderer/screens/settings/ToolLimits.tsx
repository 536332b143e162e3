import { type ReactNode, useState } from 'react';
import { countTokens } from '#shared/text/format';
import { LIMITS } from '#shared/base/limits';
import { ON_DEMAND, type OnDemand } from '#shared/settings/settings';
import { Select } from '../../ui/forms/Select';
import { useApp } from '../../state/app';
import { act } from '../../state/bridge';
import { useSubmit } from '../../state/requests';
import { Section } from '../../ui/Screen';
import { SettingRow, SettingRows } from './rows';

const ON_DEMAND_WORDS: Record<OnDemand, string> = {
  auto: `Above ${countTokens(LIMITS.onDemandTokens)}`,
  always: 'Always',
  never: 'Never',
};

function OutputLimit({ value, fromEnvironment }: { value: number; fromEnvironment: boolean }): ReactNode {
  const [tokens, setTokens] = useState(String(value));
  const { submit, failure } = useSubmit('settings.setOutputTokens');
  const save = (): void => {
    if (tokens !== String(value)) submit({ tokens });
  };
  return (
    <SettingRow
      label="Output limit, in tokens"
      error={failure?.message}
      hint={
        fromEnvironment
          ? 'Set by MAX_MCP_OUTPUT_TOKENS.'
          : 'If a result is longer, the model reads it a page at a time.'
      }
    >
      {(control) => (
        <input
          {...control}
          inputMode="numeric"
          disabled={fromEnvironment}
          value={tokens}
          onChange={({ target }) => setTokens(target.value)}
          onBlur={save}
          onKeyDown={({ key }) => key === 'Enter' && save()}
          className="control disabled:opacity-50"
        />
      )}
    </SettingRow>
  );
}

/** How much of the model's window tools and their results may take. */
export function ToolLimits(): ReactNode {
  const { toolsOnDemand, builtInTools, outputTokens } = useApp((state) => state.settings);
  return (
    <Section title="Tools">
      <SettingRows>
        <SettingRow
          label="Load tools on demand"
          hint="The model gets only their names, and loads the ones it needs."
        >
          {(control) => (
            <Select
              {...control}
              value={toolsOnDemand}
              options={ON_DEMAND.map((when) => [when, ON_DEMAND_WORDS[when]])}
              onChange={(when) => act('settings.setToolsOnDemand', { when })}
            />
          )}
        </SettingRow>
        <SettingRow
          label="Files, scripts, memory and skills"
          hint="Whether chats start with them. Each chat has its own switches, under Tools."
        >
          {(control) => (
            <Select
              {...control}
              value={builtInTools}
              options={ON_DEMAND.map((when) => [
                when,
                when === 'auto' ? 'If the model has room' : ON_DEMAND_WORDS[when],
              ])}
              onChange={(when) => act('settings.setBuiltInTools', { when })}
            />
          )}
        </SettingRow>
        <OutputLimit key={outputTokens.value} {...outputTokens} />
      </SettingRows>
    </Section>
  );
}
