import { Problem } from '#shared/base/failure';
import { LIMITS } from '#shared/base/limits';
import type { HandlersOf } from '#shared/contract';
import { formatNumber } from '#shared/text/format';
import { parseCount } from '../../../store/settings/values';
import type { Basis } from '../../../core/basis';
import type { ModelPart } from '../../../core/model';
import type { ToolPart } from '../../../core/tools';
import type { FileDialogs } from '../file-dialogs';

export function settingsHandlers(
  { store, settings }: Basis,
  { consent }: ToolPart,
  { ledger }: ModelPart,
  dialogs: FileDialogs,
): HandlersOf<'settings'> {
  return {
    'settings.spending': () => ledger.thisMonth(),
    'settings.damagedCopies': () => store.damagedCopies,
    'settings.deleteDamagedCopy': ({ path }) => store.deleteDamagedCopy(path),
    'settings.addFolder': async () => settings.addTo(['folders'], ...(await dialogs.pickFolders())),
    'settings.removeFolder': ({ path }) => settings.removeFrom(['folders'], path),
    'settings.setDefaultMode': ({ mode }) => settings.set(['permissions', 'defaultMode'], mode),
    'settings.setInstructions': ({ text }) => {
      if (text.length > LIMITS.customInstructionChars)
        throw new Problem(
          `Instructions can be at most ${formatNumber(LIMITS.customInstructionChars)} characters long.`,
        );
      settings.set(['instructions'], text.trim() || undefined);
    },
    'settings.setBuiltInTools': ({ when }) => settings.set(['builtInTools'], when),
    'settings.setToolsOnDemand': ({ when }) => settings.set(['toolsOnDemand'], when),
    'settings.setWriteTitles': ({ on }) => settings.set(['writeTitles'], on),
    'settings.setTheme': ({ theme }) => settings.set(['theme'], theme),
    'settings.setSpellCheck': ({ on }) => settings.set(['spellCheck'], on),
    'settings.setOutputTokens': ({ tokens }) => {
      if (tokens.trim() && !parseCount(tokens))
        throw new Problem('Enter a whole number above zero, such as 25000.');
      settings.set(['maxMcpOutputTokens'], parseCount(tokens));
    },
    'settings.addRule': ({ list, rule }) => consent.addRule(list, rule.trim()),
    'settings.removeRule': ({ list, rule }) => settings.removeFrom(['permissions', list], rule),
    'settings.trust': ({ servers, trusted }) => consent.trust(servers, trusted),
  };
}
