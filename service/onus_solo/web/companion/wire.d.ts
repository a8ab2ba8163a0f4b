// The API's types under short names. `make lint` generates "wire" from the OpenAPI document, so
// the page is checked against the published contract.

type Wire = import("wire").components["schemas"];

type Activation = Wire["Activation"];
type Arrival = Wire["Arrival"];
type Board = Wire["BoardOut"];
type CardSet = Wire["CardSetOut"];
type Combat = Wire["CombatOut"];
type CombatAction = Wire["CombatAction"];
type CombatRow = Wire["CombatRow"];
type Feature = Wire["FeatureOut"];
type Footing = Wire["FootingOut"];
type Guidance = Wire["Guidance"];
type GuidedOrders = Wire["GuidedOrders"];
type GuideStep = Wire["GuideStep"];
type SessionOptions = Wire["SessionOptions"];
type StepOption = Wire["StepOption"];
type Decision = Wire["Decision"];
type Engagement = Wire["EngagementOut"];
type InputNeededProblem = Wire["InputNeededProblem"];
type Notice = Wire["Notice"];
type Objective = Wire["ObjectiveOut"];
type Order = Wire["Order"];
type PoolCard = Wire["PoolCardOut"];
type Position = Wire["PositionOut"];
type Problem = Wire["Problem"];
type RosterImport = Wire["RosterImport"];
type RostersAnswer = Wire["RostersAnswer"];
type Rules = Wire["RulesOut"];
type RulesAnswer = Wire["RulesAnswer"];
type Ruling = Wire["Ruling"];
type Scenario = Wire["ScenarioOut"];
type ScenariosAnswer = Wire["ScenariosAnswer"];
type ScenarioStart = Wire["ScenarioStart"];
type Score = Wire["Score"];
type SessionBriefing = Wire["SessionBriefing"];
type SessionView = Wire["SessionView"];
type Setting = Wire["Setting"];
type SetupAnswer = Wire["SetupAnswer"];
type Shot = Wire["Shot"];
type Waiting = Wire["Waiting"];
type Stance = Wire["Stance"];
type StandingOrder = Wire["StandingOrderOut"];
type TerrainAnswer = Wire["TerrainAnswer"];
type Unit = Wire["UnitOut"];
type Profile = Omit<PoolCard, "copies">;
