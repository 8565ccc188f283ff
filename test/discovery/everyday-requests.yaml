# Terse cards and short, colloquial requests, written and labelled by a model before the matcher was tuned.
# An agent is `name: [description, …requests that it fits]`. Nobody fits the requests under `unanswerable`.
zh:
  agents:
    天气助手: [查询城市天气预报和空气质量, 明天北京天气咋样, 今天空气好不好, 周末会下雨吗, 天气]
    快递查询: [根据单号跟踪快递物流, 我的快递到哪了, 帮我看看这个单号, 物流怎么还没更新]
    报销审批助手: [提交报销单，查询审批进度, 我要报销打车费, 上周的报销批了没, 报销审批]
    请假助手: [申请年假、病假和事假，查看剩余假期, 明天想请个假, 我还剩几天年假, 生病了要请病假]
    会议室预订: [预订和取消会议室, 下午三点订个会议室, 把明天的会议室退了, 有没有能坐十个人的会议室]
    翻译助手: [中英日韩文本互译, 把这段话翻译成英文, 这句日语啥意思, 翻译]
    火车票助手: [查询高铁和火车余票，在线购票, 买张去上海的高铁票, 周五回家还有火车票吗, 查下余票]
    酒店预订: [搜索并预订酒店和民宿, 杭州西湖边找个酒店, 订两晚民宿, 今晚住哪家酒店便宜]
    图书馆助手: [检索馆藏图书，办理续借, 图书馆有三体吗, 我的书快到期了帮我续借, 想借本书]
    成绩查询: [查询考试成绩和绩点, 高数成绩出来了吗, 我这学期绩点多少, 查成绩]
    课表助手: [查看课程表和上课地点, 明天有什么课, 英语在哪上课, 看下这周课表]
    宿舍报修: [宿舍水电、空调和门窗维修, 宿舍空调坏了, 水龙头漏水找人修一下, 报修]
    校园卡服务: [校园卡充值、挂失和余额查询, 校园卡丢了怎么办, 给饭卡充值一百, 卡里还有多少余额]
    汇率换算: [实时汇率查询与货币兑换计算, 美元汇率多少, 一百欧元能兑换多少人民币, 日元今天什么汇率]
    股票行情: [查看股票价格和大盘走势, 茅台股价多少, 今天大盘怎么样, 我的股票涨了没]
    挂号助手: [预约医院门诊挂号, 帮我挂个号, 想预约下周的牙科门诊, 儿童医院还能挂号吗]
    菜谱推荐: [按食材推荐家常菜做法, 红烧肉的做法, 推荐几个家常菜, 有啥简单的菜谱]
    打车助手: [呼叫出租车和网约车, 帮我叫辆车去机场, 打个车回家, 现在能叫到出租车吗]
    邮件助手: [撰写、发送和整理电子邮件, 给老板发封邮件, 帮我写个道歉邮件, 整理一下邮箱]
    日程提醒: [创建日程和定时提醒, 八点提醒我吃药, 明天有啥日程, 加个周五的日程]
    合同审查: [审查合同条款，提示法律风险, 帮我看看这份合同有没有坑, 这个条款合法吗, 租房合同审一下]
    代码评审: [检查代码缺陷并给出修改建议, 帮我review一下这段代码, 这代码有bug吗, 代码评审]
    图片生成: [根据文字描述生成图片和海报, 做张招新海报, 生成一张猫的图片, 来张风景图]
    PDF工具: [合并、拆分PDF，转换为Word, 把pdf转成word, 这两个PDF合一起, 拆分pdf]
    密码重置: [重置账号密码，解锁账号, 密码忘了, 我的账号被锁了, 怎么改密码]
    发票助手: [开具和查验电子发票, 给我开张发票, 这张发票是真的吗, 开票]
    音乐播放: [搜索和播放歌曲, 放首周杰伦的歌, 来点轻音乐, 播放下一首]
    新闻摘要: [汇总每日热点新闻, 今天有啥新闻, 最近有什么热点, 看看科技新闻]
    停车缴费: [查找停车位，缴纳停车费, 附近哪里能停车, 交一下停车费, 还有车位吗]
    工资查询: [查看工资条、个税和社保, 这个月工资发了吗, 我交了多少个税, 查下社保]
  unanswerable:
    [
      你好,
      在吗,
      谢谢你,
      哈哈哈,
      早上好,
      晚安,
      你是谁,
      你叫什么名字,
      今天心情不好,
      我好无聊啊,
      给我讲个笑话,
      吃了吗,
      好的没问题,
      再见,
      你真聪明,
      帮我一下,
      请问一下,
      随便聊聊,
      人生的意义是什么,
      一加一等于几,
      猫为什么怕水,
      怎么追女生,
      帮我写一首诗,
      附近有健身房吗,
      我想学游泳,
      世界杯谁赢了,
      帮我查一下星座运势,
      推荐一部好看的电影,
      怎么办护照,
      把客厅的灯关了,
      我想养一只狗,
      地球到月亮有多远,
      秦始皇是哪一年出生的,
      帮我点一杯奶茶,
      手机屏幕碎了,
      孩子不听话怎么办,
      如何减肥,
      明天几点日出,
      帮我找个对象,
      我要投诉邻居太吵,
      下周去爬山要带什么,
      查询彩票开奖号码,
      今天过得怎么样,
      这个游戏怎么通关,
      最近老是失眠,
    ]
en:
  agents:
    Weather:
      [
        Forecasts and air quality for any city,
        what's the weather like in Paris,
        forecast for tomorrow,
        will it rain today,
        weather,
      ]
    Parcel Tracker:
      [Track parcels and deliveries, where's my parcel, track my package, has my delivery shipped yet]
    Expenses:
      [
        Submit expense reports and check reimbursements,
        I need to expense a taxi ride,
        was I reimbursed for last week,
        file an expense report,
      ]
    Time Off:
      [
        Request vacation or sick leave,
        I want to take Friday off,
        how many vacation days do I have left,
        I'm sick today,
      ]
    Room Booking:
      [
        Book and cancel meeting rooms,
        get me a room for 3pm,
        cancel tomorrow's meeting room,
        any meeting rooms free,
      ]
    Translator:
      [
        Translate text between languages,
        translate this into German,
        how do you say cat in French,
        translation,
      ]
    Flights:
      [
        Search and book airline tickets,
        find me a flight to Rome,
        cheapest ticket to Tokyo next week,
        I need to fly to Boston,
      ]
    Hotels:
      [
        Find and reserve hotels,
        hotel near the station for two nights,
        reserve a cheap hotel in Lisbon,
        somewhere to stay tonight,
      ]
    Library:
      [Search the catalogue and renew loans, does the library have Dune, renew my books, when is my loan due]
    Grades:
      [Look up exam results and GPA, what's my gpa, are the exam results out, did I get a good grade in maths]
    Repairs:
      [
        "Report broken heating, plumbing or lights",
        the heating is broken again,
        my sink needs a plumber,
        repair request,
      ]
    Currency Converter:
      [Live exchange rates, convert 100 dollars to euros, what's the exchange rate for yen, currency]
    Stocks:
      [Share prices and market trends, how is Apple stock doing, Tesla share price, is the market up today]
    Clinic:
      [
        Schedule doctor appointments,
        I need to see a doctor,
        make a dentist appointment,
        reschedule my appointment,
      ]
    Recipes:
      [
        Suggest dishes to cook from your ingredients,
        what can I cook with eggs,
        recipe for lasagne,
        easy dish for dinner,
      ]
    Taxi: [Order a cab or ride, get me a cab to the airport, I need a ride home, call a taxi]
    Mail: ["Draft, send and sort email", send an email to my boss, draft a reply to Sam, clean up my emails]
    Reminders:
      [
        Set reminders and calendar events,
        remind me to call mum at 8,
        what's on my calendar,
        add an event on Friday,
      ]
    Contract Review:
      [
        Flags legal risks in contracts,
        can you look over this contract,
        is this clause legal,
        any risks in my lease,
      ]
    code-reviewer:
      [Finds bugs in pull requests, review my code, check this pull request, is there a bug in this function]
    ImageGen:
      [
        Generate images and posters from text,
        make a poster for our party,
        generate an image of a cat,
        draw me a picture,
      ]
    pdf_tools:
      ["Merge, split and convert PDF files", turn this pdf into word, merge these two PDFs, split a pdf]
    Password Reset:
      [Reset passwords and unlock accounts, I forgot my password, my account is locked, change password]
    Invoicing: [Create and send invoices, invoice Acme for March, make a new invoice, invoices]
    Music: [Play songs and playlists, play some jazz, next song please, put on my workout playlist]
    News Digest: [Summarises the day's headlines, what's in the news, today's headlines, any tech news]
    Parking:
      [Find and pay for parking spaces, where can I park, pay for my parking, any spaces left in the car park]
    Payroll:
      ["Payslips, salary and tax", show my last payslip, when is my salary paid, how much tax did I pay]
    SQL Analyst:
      [
        Answers questions by querying your database,
        write a sql query for top customers,
        query the orders database,
        sql,
      ]
    Deployer:
      [
        Deploy and roll back services on Kubernetes,
        deploy the api to staging,
        roll back the last release,
        restart my kubernetes pods,
      ]
  unanswerable:
    [
      hello,
      hi there,
      thanks a lot,
      lol,
      good morning,
      good night,
      who are you,
      what's your name,
      I feel sad today,
      I'm so bored,
      tell me a joke,
      how are you doing,
      ok no problem,
      bye,
      you're really smart,
      can you help me,
      I have a question,
      let's just chat,
      what is the meaning of life,
      what's one plus one,
      why do cats hate water,
      how do I ask someone out,
      write me a poem,
      is there a gym nearby,
      I want to learn to swim,
      who won the world cup,
      check my horoscope,
      recommend a good movie,
      how do I get a passport,
      turn on the dishwasher,
      I want to adopt a dog,
      how far away is the moon,
      when was Napoleon born,
      order me a pizza,
      my phone screen cracked,
      my kid won't listen,
      how to lose weight,
      what time is sunrise,
      find me a girlfriend,
      my neighbour is too loud,
      what should I pack for hiking,
      look up the lottery numbers,
      how was your day,
      how do I beat this game,
      I can't sleep lately,
    ]
# The agents that do the same job in both languages.
counterparts:
  天气助手: Weather
  快递查询: Parcel Tracker
  报销审批助手: Expenses
  请假助手: Time Off
  会议室预订: Room Booking
  翻译助手: Translator
  酒店预订: Hotels
  图书馆助手: Library
  成绩查询: Grades
  宿舍报修: Repairs
  汇率换算: Currency Converter
  股票行情: Stocks
  挂号助手: Clinic
  菜谱推荐: Recipes
  打车助手: Taxi
  邮件助手: Mail
  日程提醒: Reminders
  合同审查: Contract Review
  代码评审: code-reviewer
  图片生成: ImageGen
  PDF工具: pdf_tools
  密码重置: Password Reset
  发票助手: Invoicing
  音乐播放: Music
  新闻摘要: News Digest
  停车缴费: Parking
  工资查询: Payroll
