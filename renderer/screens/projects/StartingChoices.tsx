import type { ReactNode } from 'react';
import type { Project } from '#shared/chat/projects';
import { Labelled } from '../../ui/forms/Labelled';
import { Select } from '../../ui/forms/Select';
import { ModeSelect } from '../../chat/modes/ModeSelect';
import { useApp } from '../../state/app';
import { useRequest } from '../../state/requests';
import { change } from './change';

const AS_IN_SETTINGS = 'Same as other chats';

/** The model and the permission mode that a new chat starts with. */
export function StartingChoices({ project }: { project: Project }): ReactNode {
  const providers = useApp((state) => state.providers);
  useRequest('providers.listModels', { afresh: false });
  const keyOf = (model: Project['model']): string => JSON.stringify(model && [model.provider, model.id]);
  const listed = providers.flatMap(({ name, label, list }) =>
    list.models.map(({ id, name: title }) => ({
      model: { provider: name, id },
      label: providers.length > 1 ? `${title} (${label})` : title,
    })),
  );
  const { model: own } = project;
  const isUnlisted = own && !listed.some(({ model }) => keyOf(model) === keyOf(own));
  const models = [
    { model: null, label: AS_IN_SETTINGS },
    ...(isUnlisted ? [{ model: own, label: own.id }] : []),
    ...listed,
  ];
  return (
    <div className="grid grid-cols-2 gap-3">
      <Labelled label="Model">
        {(control) => (
          <Select
            {...control}
            value={keyOf(project.model)}
            options={models.map(({ model, label }) => [keyOf(model), label])}
            onChange={(_, position) => change(project, { model: models[position]?.model ?? null })}
          />
        )}
      </Labelled>
      <Labelled label="Permission mode">
        {(control) => (
          <ModeSelect
            {...control}
            mode={project.mode}
            onChange={(mode) => change(project, { mode })}
            none={{ label: AS_IN_SETTINGS, onChoose: () => change(project, { mode: null }) }}
          />
        )}
      </Labelled>
    </div>
  );
}
