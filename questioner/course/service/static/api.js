// Requests to the service. Each ends in an answer, or in a Trouble whose message is for the student.
import { byId } from "./dom.js";
import { recall, remember } from "./storage.js";

const MOST_RETRIES = 5;
const SECONDS_TO_READ = 20;
const SECONDS_TO_GRADE = 120;

export class Trouble extends Error {}

// A trouble that is over as soon as any request is answered.
export class Outage extends Trouble {}

// The service shares its queue among clients, and a whole class may have one address.
if (!recall("client")) {
  remember("client", crypto.getRandomValues(new Uint32Array(2)).join(""));
}

let signingIn;

function askForToken(wasRefused) {
  signingIn ??= new Promise((resolve) => {
    byId("wrong-token").hidden = !wasRefused;
    byId("token").value = "";
    byId("sign-in").showModal();
    byId("sign-in").addEventListener("close", resolve, { once: true });
  }).then(() => {
    signingIn = undefined;
    const token = byId("token").value.trim();
    if (!token || !byId("token").validity.valid) {
      throw new Trouble("This needs the access token.");
    }
    remember("token", token);
  });
  return signingIn;
}

async function exchange(path, body, token) {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), 1000 * (body ? SECONDS_TO_GRADE : SECONDS_TO_READ));
  try {
    const response = await fetch(path, {
      method: body ? "POST" : "GET",
      headers: {
        "Content-Type": "application/json",
        "Questioner-Client": recall("client"),
        ...(token && { Authorization: `Bearer ${token}` }),
      },
      body: body && JSON.stringify(body),
      signal: deadline.signal,
    });
    return { response, answer: await response.json().catch(() => null) };
  } catch {
    throw deadline.signal.aborted
      ? new Trouble("The server took too long to answer.")
      : new Outage("The server could not be reached.");
  } finally {
    clearTimeout(timer);
  }
}

export async function request(path, body, retries = MOST_RETRIES) {
  const token = recall("token");
  const { response, answer } = await exchange(path, body, token);
  if (response.status === 401) {
    await askForToken(Boolean(token));
    return request(path, body);
  }
  if (response.status === 503 && retries > 0) {
    const seconds = (Number(response.headers.get("Retry-After")) || 1) + Math.random();
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    return request(path, body, retries - 1);
  }
  if (!response.ok || answer === null) {
    throw typeof answer?.detail === "string"
      ? new Trouble(answer.detail)
      : new Outage("The server is not answering properly.");
  }
  return answer;
}
