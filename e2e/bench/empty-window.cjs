// The yardstick: an Electron window with one text box.
// eslint-disable-next-line @typescript-eslint/no-require-imports -- CommonJS starts soonest
const { app, BrowserWindow } = require('electron');

app.setPath('userData', process.env.TREFOIL_HOME);
app
  .whenReady()
  .then(() =>
    new BrowserWindow({ width: 1200, height: 820, autoHideMenuBar: true }).loadURL(
      'data:text/html,<textarea aria-label="Message" placeholder="Type here" autofocus></textarea>',
    ),
  );
