<?xml version="1.0"?>
<!-- WordPress's layout, from the sniffs that come with PHP_CodeSniffer. `phpcbf` in this folder fixes most findings. -->
<ruleset name="Mapwright">
  <file>mapwright</file>
  <arg name="extensions" value="php"/>
  <arg name="tab-width" value="4"/>
  <rule ref="Generic.PHP.Syntax"/>
  <rule ref="Generic.PHP.DeprecatedFunctions"/>
  <rule ref="Generic.PHP.NoSilencedErrors"/>
  <rule ref="Generic.PHP.LowerCaseConstant"/>
  <rule ref="Generic.PHP.LowerCaseKeyword"/>
  <rule ref="Generic.PHP.ForbiddenFunctions">
    <properties>
      <property name="forbiddenFunctions" type="array">
        <element key="curl_init" value="wp_remote_post"/>
        <element key="fsockopen" value="wp_remote_post"/>
        <element key="json_encode" value="wp_json_encode"/>
        <element key="parse_url" value="wp_parse_url"/>
        <element key="extract" value="null"/>
        <element key="unserialize" value="null"/>
        <element key="var_dump" value="null"/>
        <!-- Not in PHP 7.4. -->
        <element key="str_contains" value="strpos"/>
        <element key="str_starts_with" value="strpos"/>
        <element key="str_ends_with" value="substr"/>
      </property>
    </properties>
  </rule>
  <rule ref="Generic.CodeAnalysis.AssignmentInCondition"/>
  <rule ref="Generic.CodeAnalysis.EmptyStatement"/>
  <rule ref="Generic.ControlStructures.InlineControlStructure"/>
  <rule ref="Generic.Formatting.SpaceAfterCast"/>
  <rule ref="Generic.Formatting.SpaceAfterNot"/>
  <rule ref="Generic.Functions.OpeningFunctionBraceKernighanRitchie"/>
  <rule ref="Generic.Metrics.NestingLevel"/>
  <rule ref="Generic.WhiteSpace.DisallowSpaceIndent"/>
  <rule ref="Generic.WhiteSpace.ArbitraryParenthesesSpacing">
    <properties><property name="spacing" value="1"/></properties>
  </rule>
  <rule ref="PEAR.Functions.FunctionCallSignature">
    <properties>
      <property name="requiredSpacesAfterOpen" value="1"/>
      <property name="requiredSpacesBeforeClose" value="1"/>
    </properties>
  </rule>
  <rule ref="PSR2.ControlStructures.ControlStructureSpacing">
    <properties>
      <property name="requiredSpacesAfterOpen" value="1"/>
      <property name="requiredSpacesBeforeClose" value="1"/>
    </properties>
  </rule>
  <rule ref="Squiz.Functions.FunctionDeclarationArgumentSpacing">
    <properties>
      <property name="equalsSpacing" value="1"/>
      <property name="requiredSpacesAfterOpen" value="1"/>
      <property name="requiredSpacesBeforeClose" value="1"/>
    </properties>
  </rule>
  <rule ref="Squiz.PHP.Eval"/>
  <rule ref="Squiz.PHP.NonExecutableCode"/>
  <rule ref="Squiz.Scope.MethodScope"/>
  <rule ref="Squiz.WhiteSpace.SuperfluousWhitespace"/>
</ruleset>
