#pragma once

#include "transform/event.h"

namespace sam {

// Each checks the properties of one type of event and adds its resources. A file in this folder defines each.

// The service invokes the function.
void ExpandAlexaSkillEvent(const Event& event, const InvokeTarget& target, Expansion& out);
void ExpandCloudWatchLogsEvent(const Event& event, const InvokeTarget& target, Expansion& out);
void ExpandCognitoEvent(const Event& event, const InvokeTarget& target, Expansion& out);
void ExpandEventBridgeRuleEvent(const Event& event, const InvokeTarget& target, Expansion& out);
void ExpandIotRuleEvent(const Event& event, const InvokeTarget& target, Expansion& out);
void ExpandS3Event(const Event& event, const InvokeTarget& target, Expansion& out);
void ExpandScheduleEvent(const Event& event, const InvokeTarget& target, Expansion& out);
void ExpandSnsEvent(const Event& event, const InvokeTarget& target, Expansion& out);

// Lambda polls the service.
void ExpandDocumentDbEvent(const Event& event, const InvokeTarget& target, Expansion& out);
void ExpandDynamoDbEvent(const Event& event, const InvokeTarget& target, Expansion& out);
void ExpandKinesisEvent(const Event& event, const InvokeTarget& target, Expansion& out);
void ExpandMqEvent(const Event& event, const InvokeTarget& target, Expansion& out);
void ExpandMskEvent(const Event& event, const InvokeTarget& target, Expansion& out);
void ExpandSelfManagedKafkaEvent(const Event& event, const InvokeTarget& target, Expansion& out);
void ExpandSqsEvent(const Event& event, const InvokeTarget& target, Expansion& out);

// The service starts the state machine.
void ExpandStateMachineApiEvent(const Event& event, const InvokeTarget& target, Expansion& out);
void ExpandStateMachineRuleEvent(const Event& event, const InvokeTarget& target, Expansion& out);
void ExpandStateMachineScheduleEvent(const Event& event, const InvokeTarget& target, Expansion& out);

// For either kind of owner.
void ExpandScheduleV2Event(const Event& event, const InvokeTarget& target, Expansion& out);

}  // namespace sam
