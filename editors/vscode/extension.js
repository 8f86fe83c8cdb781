const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const [command, ...args] = workspace.getConfiguration("permafrost").get("command");
  const documentSelector = ["cool", "yaml"].map((language) => ({ scheme: "file", language }));
  client = new LanguageClient("permafrost", "Permafrost", { command, args }, { documentSelector });
  return client.start();
};

exports.deactivate = () => client?.stop();
