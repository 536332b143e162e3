import { type Field, textField } from '#shared/forms/form';
import { templateVariables } from '#shared/message/templates';

export function templateFields(uri: string): Field[] {
  return templateVariables(uri).map(({ name, required, isList }) =>
    textField({
      name,
      label: name,
      required,
      description: isList ? 'Separate several with commas.' : undefined,
    }),
  );
}
