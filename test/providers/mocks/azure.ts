import { AzureChatOpenAI } from "@langchain/openai";
import { openAiChat } from "./openai-chat.js";

export const azure = {
  ...openAiChat,
  name: "Azure",
  client: (url, settings) =>
    new AzureChatOpenAI({
      model: "gpt-4o",
      azureOpenAIApiKey: "dummy",
      azureOpenAIApiVersion: "2024-10-21",
      azureOpenAIApiDeploymentName: "gpt-4o",
      maxRetries: 0,
      ...settings,
      azureOpenAIEndpoint: url,
    }),
};
