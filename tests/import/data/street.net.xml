<?xml version="1.0" encoding="UTF-8"?>
<!-- A street with sidewalks and a signalled crossing in its middle, from which a footpath leads south to a park. -->
<net version="1.9">
  <edge id=":C_0" function="internal"><lane id=":C_0_0" index="0" disallow="pedestrian" speed="13" length="8" shape="4,1.6 -4,1.6"/></edge>
  <edge id=":C_1" function="internal"><lane id=":C_1_0" index="0" disallow="pedestrian" speed="13" length="8" shape="-4,-1.6 4,-1.6"/></edge>
  <edge id=":C_c0" function="crossing" crossingEdges="CE EC"><lane id=":C_c0_0" index="0" allow="pedestrian" speed="1" length="6.4" width="4" shape="0,3.2 0,-3.2"/></edge>
  <edge id=":C_w0" function="walkingarea"><lane id=":C_w0_0" index="0" allow="pedestrian" speed="1" length="8" width="4" shape="-4,3.2 4,3.2 4,5.2 -4,5.2"/></edge>
  <edge id=":C_w1" function="walkingarea"><lane id=":C_w1_0" index="0" allow="pedestrian" speed="1" length="8" width="4" shape="-4,-5.2 4,-5.2 4,-3.2 -4,-3.2"/></edge>

  <edge id="WC" from="W" to="C">
    <lane id="WC_0" index="0" allow="pedestrian" speed="13" length="96" width="2" shape="-100,-4.2 -4,-4.2"/>
    <lane id="WC_1" index="1" disallow="pedestrian" speed="13" length="96" shape="-100,-1.6 -4,-1.6"/>
  </edge>
  <edge id="CE" from="C" to="E">
    <lane id="CE_0" index="0" allow="pedestrian" speed="13" length="96" width="2" shape="4,-4.2 100,-4.2"/>
    <lane id="CE_1" index="1" disallow="pedestrian" speed="13" length="96" shape="4,-1.6 100,-1.6"/>
  </edge>
  <edge id="EC" from="E" to="C">
    <lane id="EC_0" index="0" allow="pedestrian" speed="13" length="96" width="2" shape="100,4.2 4,4.2"/>
    <lane id="EC_1" index="1" disallow="pedestrian" speed="13" length="96" shape="100,1.6 4,1.6"/>
  </edge>
  <edge id="CW" from="C" to="W">
    <lane id="CW_0" index="0" allow="pedestrian" speed="13" length="96" width="2" shape="-4,4.2 -100,4.2"/>
    <lane id="CW_1" index="1" disallow="pedestrian" speed="13" length="96" shape="-4,1.6 -100,1.6"/>
  </edge>
  <edge id="park" from="C" to="P"><lane id="park_0" index="0" allow="pedestrian" speed="3" length="40" width="3" shape="0,-5.2 0,-45.2"/></edge>

  <tlLogic id="light" type="static" programID="0" offset="0">
    <phase duration="30" state="GGrr"/>
    <phase duration="3" state="yyrr"/>
    <phase duration="2" state="rrrr"/>
    <phase duration="10" state="rrGG"/>
    <phase duration="5" state="rrrr"/>
  </tlLogic>

  <junction id="C" type="traffic_light" x="0" y="0" incLanes="EC_0 EC_1 WC_0 WC_1 :C_w0_0" shape="-4,5.2 4,5.2 4,-5.2 -4,-5.2">
    <request index="0" response="100" cont="0"/>
    <request index="1" response="100" cont="0"/>
    <request index="2" response="000" cont="0"/>
  </junction>
  <junction id="W" type="dead_end" x="-100" y="0" incLanes="CW_0 CW_1"/>
  <junction id="E" type="dead_end" x="100" y="0" incLanes="CE_0 CE_1"/>
  <junction id="P" type="dead_end" x="0" y="-45.2" incLanes="park_0"/>

  <connection from="EC" to="CW" fromLane="1" toLane="1" via=":C_0_0" tl="light" linkIndex="0" dir="s" state="O"/>
  <connection from="WC" to="CE" fromLane="1" toLane="1" via=":C_1_0" tl="light" linkIndex="1" dir="s" state="O"/>
  <connection from=":C_0" to="CW" fromLane="0" toLane="1" dir="s" state="M"/>
  <connection from=":C_1" to="CE" fromLane="0" toLane="1" dir="s" state="M"/>
  <connection from="EC" to=":C_w0" fromLane="0" toLane="0" dir="s" state="M"/>
  <connection from=":C_w0" to="CW" fromLane="0" toLane="0" dir="s" state="M"/>
  <connection from=":C_w0" to=":C_c0" fromLane="0" toLane="0" tl="light" linkIndex="2" dir="s" state="M"/>
  <connection from=":C_c0" to=":C_w1" fromLane="0" toLane="0" dir="s" state="M"/>
  <connection from="WC" to=":C_w1" fromLane="0" toLane="0" dir="s" state="M"/>
  <connection from=":C_w1" to="CE" fromLane="0" toLane="0" dir="s" state="M"/>
  <connection from=":C_w1" to="park" fromLane="0" toLane="0" dir="s" state="M"/>
</net>
