// A stand-in language model. It takes its reply from model.reply, beside the open folder, and logs to model.log.

const fs = require("node:fs");
const path = require("node:path");
const vscode = require("vscode");

const file = (name) => path.join(vscode.workspace.workspaceFolders[0].uri.fsPath, "..", name);
const log = (entry) => fs.appendFileSync(file("model.log"), JSON.stringify(entry) + "\n");
const limits = { maxInputTokens: 8000, maxOutputTokens: 1000, capabilities: {} };

exports.activate = () =>
  vscode.lm.registerLanguageModelChatProvider("standin", {
    provideLanguageModelChatInformation: () => [{ id: "one", name: "Stand-in", family: "one", version: "1", ...limits }],
    provideTokenCount: async () => 1,
    async provideLanguageModelChatResponse(_model, [message], _options, progress) {
      const reply = fs.readFileSync(file("model.reply"), "utf8");
      log(message.content[0].value);
      if (reply === "fail") throw vscode.LanguageModelError.Blocked("The quota is used up.");
      if (reply === "wait") return new Promise(() => {});
      for (const part of reply.split(/(?<= )/)) progress.report(new vscode.LanguageModelTextPart(part));
    },
  });
