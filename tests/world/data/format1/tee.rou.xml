<?xml version="1.0" encoding="UTF-8"?>
<routes>
  <vType id="shuttle" vClass="bus" length="9.5"/>
  <route id="east" edges="WC CE"/>
  <flow id="through" route="east" begin="0" end="60" number="6"/>
  <trip id="left" depart="2.5" from="EC" to="CS" departPos="0"/>
  <vehicle id="bus" type="shuttle" depart="10">
    <route edges="EC CW"/>
    <stop lane="CW_0" endPos="50" duration="20"/>
  </vehicle>
</routes>
