// Serves the skills in the folder that its first argument names, as the newer protocol's SDK does it.
import { McpServer } from '@modelcontextprotocol/server';
import { loadSkills } from '@modelcontextprotocol/server/ext/skills/node';
import { serveStdio } from '@modelcontextprotocol/server/stdio';

const skills = await loadSkills(process.argv[2]);
serveStdio(() => new McpServer({ name: 'skilled', version: '1' }, { extensions: [skills] }), {
  legacy: 'reject',
});
